// Runs before and after `npm pack`. A hosting panel runs a plain `npm install` in the unpacked tarball, which would
// fetch every development tool that its package.json lists. So the tarball's package.json lists none.
import { copyFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

const ORIGINAL = 'package.json.original';

if (process.argv[2] === 'before') {
  const { devDependencies: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  copyFileSync('package.json', ORIGINAL);
  writeFileSync('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
} else {
  renameSync(ORIGINAL, 'package.json');
}

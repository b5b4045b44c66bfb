// Also runs on `npm install`. A packed release has no source, and is built already.
// An old Node.js must be able to parse and link this file, to be told that it is too old.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import '../bin/check-node.cjs';

const compiler = 'node_modules/typescript/bin/tsc';

if (fs.existsSync('src') && fs.existsSync(compiler)) {
  fs.rmSync('dist', { recursive: true, force: true });
  process.exitCode = spawnSync(process.execPath, [compiler], { stdio: 'inherit' }).status === 0 ? 0 : 1;
} else if (!fs.existsSync('dist')) {
  // For a global install from git, npm puts the development dependencies elsewhere.
  console.error(
    process.env.npm_config_global === 'true'
      ? 'npm cannot build during a global install. Make a tarball with npm pack, and install that.'
      : 'Building from source needs the development dependencies. Run: npm install --include=dev',
  );
  process.exitCode = 1;
}

// Also runs on `npm install`. A packed release has no source, and is built already.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';

const compiler = 'node_modules/typescript/bin/tsc';

if (existsSync('src') && existsSync(compiler)) {
  rmSync('dist', { recursive: true, force: true });
  process.exitCode = spawnSync(process.execPath, [compiler], { stdio: 'inherit' }).status ?? 1;
} else if (!existsSync('dist')) {
  console.error('Building from source needs the development dependencies. Run: npm install --include=dev');
  process.exitCode = 1;
}

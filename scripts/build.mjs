// Builds dist/. With --if-changed, as on `npm install`, a build of the same source is kept.
// An old Node.js must be able to parse and link this file, to be told that it is too old.
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import '../bin/check-node.cjs';
import freshness from '../bin/freshness.cjs';

/** TypeScript 7 is installed under another name. A panel's `ts-node` would load it by its own, and crash. */
const TSC = 'node_modules/typescript-native/bin/tsc';

/** A production install leaves out the development tools, so it fetches the one that the build cannot do without. */
function loadEsbuild() {
  if (fs.existsSync('node_modules/esbuild')) return createRequire(resolve('package.json'))('esbuild');
  // For a global install from git, npm puts all dependencies elsewhere.
  if (process.env.npm_config_global === 'true') {
    throw new Error('npm cannot build during a global install. Make a tarball with npm pack, and install that.');
  }
  const folder = resolve('node_modules/.cache/build-tools');
  const { esbuild } = JSON.parse(fs.readFileSync('package.json', 'utf8')).devDependencies;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(`${folder}/package.json`, JSON.stringify({ dependencies: { esbuild } }));
  try {
    execSync('npm install --include=optional --ignore-scripts --no-audit --no-fund', { cwd: folder, stdio: 'inherit' });
  } catch {
    throw new Error('The build needs esbuild, and npm could not fetch it. Install the development dependencies too.');
  }
  return createRequire(`${folder}/package.json`)('esbuild');
}

async function build() {
  const esbuild = loadEsbuild();
  fs.rmSync('dist', { recursive: true, force: true });

  await esbuild.build({
    entryPoints: freshness.sourceFiles(),
    outdir: 'dist',
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    loader: { '.json': 'copy' },
    logLevel: 'warning',
  });
  // Only a host that is written in TypeScript needs the declarations, and a production install has no tsc to make them.
  if (
    fs.existsSync(TSC) &&
    spawnSync(process.execPath, [TSC, '--emitDeclarationOnly'], { stdio: 'inherit' }).status !== 0
  ) {
    throw new Error('The source has type errors.');
  }
  freshness.markFresh();
}

// A packed release has no source, and is built already.
if (fs.existsSync('src/cli.ts') && !(process.argv.includes('--if-changed') && freshness.isFresh())) {
  build().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}

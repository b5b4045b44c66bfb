#!/usr/bin/env node
// An old Node.js must be able to parse this file too.
require('./check-node.cjs');

const has = (path) => require('node:fs').existsSync(`${__dirname}/../${path}`);

if (!has('dist/src/cli.js')) {
  // There is neither build nor source after an install from git with scripts off.
  const fix = has('src')
    ? 'In its folder, run: npm install --include=dev && npm run build'
    : 'Install it again with install scripts on, or from a tarball made by npm pack.';
  console.error(`tictactoe-bot has not been built. ${fix}`);
  process.exit(78);
}
import('../dist/src/cli.js');

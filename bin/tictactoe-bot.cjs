#!/usr/bin/env node
// An old Node.js must be able to parse this file too.
require('./check-node.cjs');

const has = (path) => require('node:fs').existsSync(`${__dirname}/../${path}`);

function refuse(message) {
  console.error(message);
  process.exit(78);
}

if (has('src/cli.ts')) {
  const fix = 'In its folder, run: npm install && npm run build';
  if (!has('dist')) refuse(`tictactoe-bot has not been built. ${fix}`);
  if (!require('./freshness.cjs').isFresh()) refuse(`tictactoe-bot has changed since it was built. ${fix}`);
} else if (!has('dist/src/cli.js')) {
  // There is neither build nor source after an install from git with scripts off.
  refuse(
    'tictactoe-bot has not been built. Install it again with install scripts on, or from a tarball made by npm pack.',
  );
}
import('../dist/src/cli.js');

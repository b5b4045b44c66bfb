#!/usr/bin/env node
// CommonJS in old syntax, so that an old Node.js gets far enough to be told that it is too old.
const [major, minor] = process.versions.node.split('.').map(Number);

function refuse(message) {
  console.error(message);
  process.exit(78);
}

if (major < 20 || (major === 20 && minor < 19)) {
  refuse(`tictactoe-bot needs Node.js 20.19 or later, and this is ${process.version}. Get it at https://nodejs.org`);
}
if (!require('node:fs').existsSync(`${__dirname}/../dist/src/cli.js`)) {
  refuse('tictactoe-bot has not been built. In its folder, run: npm install --include=dev && npm run build');
}
import('../dist/src/cli.js');

// CommonJS in old syntax, so that an old Node.js gets far enough to be told that it is too old.
const [major, minor] = process.versions.node.split('.').map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(
    `tictactoe-bot needs Node.js 20.19 or later, and this is ${process.version}. Get it at https://nodejs.org`,
  );
  process.exit(78);
}

// Hosting panels run this file by default. It starts the bot, as `npm start` does.
// The library's entry is dist/src/index.js, which "exports" in package.json names.
import './bin/tictactoe-bot.cjs';

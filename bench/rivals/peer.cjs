const TicTacToe = require('discord-tictactoe');
const connect = require('./client.cjs');

connect((client) => new TicTacToe({ command: 'tictactoe', aiDifficulty: 'Unbeatable' }).attach(client));

// A host that prints each ending. With HANG set its listener never finishes, so that a kill finds it at work.
import { Client } from 'discord.js';
import { createTicTacToe } from 'tictactoe-bot';

const { DISCORD_API_URL, DISCORD_TOKEN, HANG } = process.env;
const client = new Client({ intents: [], rest: { api: DISCORD_API_URL } });
const ticTacToe = await createTicTacToe({ turnSeconds: 3 });
ticTacToe.attach(client);
ticTacToe.on('end', (game) => {
  console.log(JSON.stringify({ ...game, wasLoggedIn: client.isReady() }));
  return HANG && new Promise(() => undefined);
});
client.once('clientReady', () => console.log('Connected to Discord.'));
process.once('SIGTERM', () => ticTacToe.close().then(() => client.destroy()));
await client.login(DISCORD_TOKEN);

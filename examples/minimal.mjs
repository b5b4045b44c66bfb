// A discord.js bot with tic-tac-toe added. Run it with: node --env-file=.env examples/minimal.mjs
import { Client, Events } from 'discord.js';
import { createTicTacToe } from 'tictactoe-bot';

const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL || 'https://discord.com/api' } });
client.once(Events.ClientReady, () => console.log('Connected to Discord.'));

const ticTacToe = await createTicTacToe({ database: 'data/minimal.db' });
ticTacToe.on('end', ({ id, reason, winner }) =>
  console.log(`Game ${id} ended: ${reason}, won by ${winner ?? 'nobody'}.`),
);
ticTacToe.attach(client);

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, async () => {
    await ticTacToe.close();
    await client.destroy();
    // With a listener for the signal, Node.js would go on for as long as the bot has any timer.
    process.exit();
  });
}

await client.login(process.env.DISCORD_TOKEN);

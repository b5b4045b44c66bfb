const { Client, GatewayIntentBits } = require('discord.js');

const COMMAND = { name: 'tictactoe', description: 'Play', options: [{ type: 1, name: 'start', description: 'Start' }] };

/** Logs a `Client` in to the fake Discord, hands it to `prepare`, and registers `/tictactoe start`. */
module.exports = function connect(prepare) {
  const { DISCORD_API_URL: api, DISCORD_TOKEN: token } = process.env;
  // Left to itself, discord.js would talk to the real Discord.
  if (!api || new URL(api).hostname !== '127.0.0.1') throw new Error('DISCORD_API_URL must be on 127.0.0.1.');
  // discord.js counts edits of answers towards its 50 requests a second, although Discord does not. With that limit, the
  // benchmark would measure the peer's queue.
  const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api, globalRequestsPerSecond: Infinity } });
  // Discord refuses an answer that comes late. That must count as a missed click, and not end the process.
  client.on('error', (error) => console.error(error.message));
  client.once('clientReady', async () => {
    prepare(client);
    await client.application.commands.set([COMMAND]);
    console.log('Connected to Discord.');
  });
  client.login(token);
};

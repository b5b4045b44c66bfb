// A bot with its own router, whose /duel plays for coins. Run it with: node --env-file=.env examples/coins/bot.mjs
// It registers the application's whole list of commands, and so removes any others.
import { Client, MessageFlags, SlashCommandBuilder } from 'discord.js';
import { createTicTacToe } from 'tictactoe-bot';
import { Ledger } from './ledger.mjs';

const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL || 'https://discord.com/api' } });
const ledger = new Ledger('data/coins.json');

// A game from /tictactoe has no data, and so no stake.
const ticTacToe = await createTicTacToe({
  database: 'data/coins.db',
  client,
  // Only a check: the seat may still fall through, and an invitation that lapses has no event to refund in.
  beforeSeat({ game: { data, difficulty, players } }) {
    if (!data) return undefined;
    if (difficulty) return 'The bot does not play for coins.';
    const short = Object.values(players).find((userId) => ledger.coinsOf(userId) < data.bet);
    return short && `<@${short}> has only ${ledger.coinsOf(short)} coins.`;
  },
  invitationLine: ({ data }) => data && `The stake is ${data.bet} coins.`,
  finalLine: ({ data, winner, players }) => data && winner && `<@${players[winner]}> takes ${data.bet} coins.`,
});

// Coins move only here, because `end` is the one event that survives a crash.
ticTacToe.on('end', ({ id, data, winner, players }) => {
  if (!data || !winner) return;
  ledger.settle(id, players[winner], players[winner === 'X' ? 'O' : 'X'], data.bet);
  console.log(`Settled game ${id}.`);
});

const commands = [
  {
    definition: new SlashCommandBuilder()
      .setName('duel')
      .setDescription('Play tic-tac-toe for coins')
      .addUserOption((option) => option.setName('opponent').setDescription('Whom to challenge').setRequired(true))
      .addIntegerOption((option) => option.setName('bet').setDescription('The stake').setMinValue(1).setRequired(true)),
    run: (interaction) =>
      ticTacToe.start(interaction, {
        opponent: interaction.options.getUser('opponent'),
        data: { bet: interaction.options.getInteger('bet') },
      }),
  },
  {
    definition: new SlashCommandBuilder().setName('coins').setDescription('Count your coins'),
    run: (interaction) =>
      interaction.reply({
        content: `You have ${ledger.coinsOf(interaction.user.id)} coins.`,
        flags: MessageFlags.Ephemeral,
      }),
  },
];

client.on('interactionCreate', async (interaction) => {
  try {
    if (await ticTacToe.handleInteraction(interaction)) return;
    if (!interaction.isChatInputCommand()) return;
    await commands.find(({ definition }) => definition.name === interaction.commandName)?.run(interaction);
  } catch (error) {
    // The stack alone, as the errors of discord.js also hold the interaction's token.
    console.error(error.stack);
  }
});

client.once('clientReady', async () => {
  await client.application.commands.set([...commands.map(({ definition }) => definition), ...ticTacToe.commands]);
  console.log('Connected to Discord.');
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, async () => {
    await ticTacToe.close();
    await client.destroy();
  });
}

await client.login(process.env.DISCORD_TOKEN);

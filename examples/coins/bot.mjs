// A bot with its own router, whose /duel plays for coins. Run it with: node --env-file=.env examples/coins/bot.mjs
// It registers the application's whole list of commands, and so removes any others.
import { Client, Events, MessageFlags, SlashCommandBuilder } from 'discord.js';
import { createTicTacToe } from 'tictactoe-bot';
import { Ledger } from './ledger.mjs';

const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL || 'https://discord.com/api' } });
const ledger = new Ledger('data/coins.json');

const ticTacToe = await createTicTacToe({
  database: 'data/coins.db',
  client,
  async beforeSeat({ userId, game }) {
    // A game from /tictactoe has no data, and so no stake.
    if (!game.data) return undefined;
    if (game.difficulty) return 'The bot does not play for coins.';
    await refundUnusedStakes(userId);
    const isStaked = ledger.stake(game.id, userId, game.data.bet);
    return isStaked ? undefined : `You have only ${ledger.coinsOf(userId)} coins to stake.`;
  },
  invitationLine: ({ data }) => data && `The stake is ${data.bet} coins.`,
  finalLine: ({ data, winner, players }) => data && winner && `<@${players[winner]}> takes ${data.bet} coins.`,
});

function settle({ id, data, winner, players }) {
  if (!data) return;
  if (winner) ledger.pay(id, [players.X, players.O], players[winner]);
  else for (const userId of [players.X, players.O]) ledger.refund(id, userId);
  console.log(`Settled game ${id}.`);
}

ticTacToe.on('end', settle, { retry: true });
ticTacToe.on('puzzleSolved', ({ id, userId }) => ledger.award(id, userId, 10), { retry: true });

/** No event comes if an invitation is declined or lapses, or if someone else gets the seat, so the game is looked up. */
async function refundUnusedStakes(userId) {
  for (const { gameId, at } of ledger.stakesOf(userId)) {
    const game = await ticTacToe.game(gameId);
    // A game is stored just after beforeSeat, so one that is missing may still come.
    const mayBegin = game ? game.state === 'invited' : Date.now() - at < 60_000;
    const hasPlayed = game && game.state !== 'closed' && Object.values(game.players).includes(userId);
    if (!mayBegin && !hasPlayed) ledger.refund(gameId, userId);
  }
}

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
    async run(interaction) {
      await refundUnusedStakes(interaction.user.id);
      const content = `You have ${ledger.coinsOf(interaction.user.id)} coins.`;
      await interaction.reply({ content, flags: MessageFlags.Ephemeral });
    },
  },
];

client.on(Events.InteractionCreate, async (interaction) => {
  try {
    if (await ticTacToe.handleInteraction(interaction)) return;
    if (!interaction.isChatInputCommand()) return;
    await commands.find(({ definition }) => definition.name === interaction.commandName)?.run(interaction);
  } catch (error) {
    // The stack alone, as the errors of discord.js also hold the interaction's token.
    console.error(error.stack);
  }
});

client.once(Events.ClientReady, async () => {
  await client.application.commands.set([...commands.map(({ definition }) => definition), ...ticTacToe.commands]);
  console.log('Connected to Discord.');
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, async () => {
    await ticTacToe.close();
    await client.destroy();
    process.exit();
  });
}

await client.login(process.env.DISCORD_TOKEN);

/** A TypeScript consumer that must compile, and whose marked mistakes must not. */
export const TYPED_HOST = `
  import { type ChatInputCommandInteraction, Client } from 'discord.js';
  import { commandsFor, createTicTacToe, type EndInfo, type TicTacToe } from 'tictactoe-bot';
  import { chooseMove, judge, type Position, play, startPosition } from 'tictactoe-bot/engine';

  interface Stake { bet: number }

  export async function main(client: Client<true>, command: ChatInputCommandInteraction<'cached'>) {
    const game: TicTacToe = await createTicTacToe({
      logger: console,
      async beforeSeat({ userId }) { if (userId) return 'No'; },
      invitationLine: ({ data }) => (data === null ? null : 'Stake'),
    });
    game.attach(new Client({ intents: [] }), { register: false });
    await client.application.commands.set(game.commands);
    client.on('interactionCreate', (interaction) => game.handleInteraction(interaction));
    await game.start(command, { opponent: command.options.getUser('opponent'), data: { bet: 50 } });
    game.on('end', (end: EndInfo) => (end.data as { bet: number }).bet).on('move', ({ cell }) => cell.toFixed());
    // @ts-expect-error
    game.on('start', ({ winner }) => winner);
    // @ts-expect-error
    game.on('win', () => {});
    // @ts-expect-error
    game.attach(command);
    // @ts-expect-error
    await game.handleInteraction(client);
    // @ts-expect-error
    await game.start(command, { variant: 'chess' });
    const typed = await createTicTacToe<Stake>({ invitationLine: ({ data }) => data && \`\${data.bet} coins\` });
    typed.on('end', ({ data }) => data?.bet.toFixed(), { retry: true });
    client.on('messageCreate', (message) => typed.start(message, { opponent: message.member, data: { bet: 5 } }));
    const [first] = await typed.leaderboard(command.guildId, { kind: 'month' });
    const found = typed.owns(command) ? await typed.game(command.id) : null;
    console.log(first.points, found?.state === 'ended' && found.winner, commandsFor({ command: 'xo' })[0].name);
    const [last] = await typed.history(null, command.user.id, { limit: 1, publicOnly: true });
    console.log(last.data?.bet, last.rating?.after, (await typed.exportUser(command.user.id)).tables.bans.length);
    // @ts-expect-error
    console.log(first.rating);
    // @ts-expect-error
    await typed.start(command, { data: { bet: '5' } });
    // @ts-expect-error
    typed.on('end', ({ data }) => data.bet);
    const next: Position | string = play(startPosition('5x5'), chooseMove(startPosition(), 'hard'));
    const verdict = judge('XXX OO. ...');
    return 'error' in verdict ? next : verdict.winner;
  }`;

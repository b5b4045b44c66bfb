import { expect, test } from 'vitest';
import { buttonsOf, cellsOf, controlsOf, isPrivate, pingedBy, textOf } from '../fake-discord/view.js';
import { configure, DRAW, duel, O_WINS, privately, publicly, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

test('a challenge pings only the invited person, and turns into the board', async () => {
  const { ann, bob } = await startWorld();
  const invitation = await start(ann, { opponent: bob, first: 'opponent' });
  expect(pingedBy(invitation)).toEqual([bob.id]);
  expect(controlsOf(invitation)).toEqual(['Accept', 'Decline', 'Cancel']);

  const board = await bob.press(invitation, 'Accept');
  expect(board.id).toBe(invitation.id);
  expect(pingedBy(board)).toEqual([]);
  expect(textOf(board)).toContain(`${bob.mention} to move, as **X**.`);
  expect(controlsOf(board)).toEqual(['Style', 'Resign']);
});

test('a game between people is won by either, or drawn', async () => {
  const { ann, bob } = await startWorld();
  expect(textOf(await duel(ann, bob, X_WINS))).toContain(`${ann.mention} wins!`);
  expect(textOf(await duel(ann, bob, O_WINS))).toContain(`${bob.mention} wins!`);
  expect(textOf(await duel(ann, bob, DRAW))).toContain("It's a draw.");
});

test('declining, cancelling and resigning each close an invitation and free the channel', async () => {
  const { ann, bob } = await startWorld();
  const closings = [
    [/declined/, (invitation) => bob.press(invitation, 'Decline')],
    [/cancelled/, (invitation) => ann.press(invitation, 'Cancel')],
    [/cancelled/, () => ann.type('tictactoe resign')],
  ];
  for (const [words, close] of closings) {
    const closed = await publicly(close(await start(ann, { opponent: bob })));
    expect(textOf(closed)).toMatch(words);
    expect(buttonsOf(closed)).toEqual([]);
  }
});

test("an invitation's buttons work only for those that they are meant for", async () => {
  const { ann, bob, eve } = await startWorld();
  const invitation = await start(ann, { opponent: bob });
  expect(await privately(ann.press(invitation, 'Accept'))).toContain('your own challenge');
  expect(await privately(ann.press(invitation, 'Decline'))).toContain('your own challenge');
  expect(await privately(eve.press(invitation, 'Accept'))).toContain('not addressed to you');
  expect(await privately(eve.press(invitation, 'Decline'))).toContain('not addressed to you');
  expect(await privately(bob.press(invitation, 'Cancel'))).toContain('Only the person who made');
  expect(await privately(ann.type('tictactoe move', { row: 1, column: 1 }))).toContain('has not begun');
});

test('of two people who accept an open challenge at once, one plays and the other is told', async () => {
  const { ann, bob, eve } = await startWorld();
  const invitation = await start(ann, { open: true });
  expect(controlsOf(invitation)).toEqual(['Accept', 'Cancel']);
  const [first, second] = await Promise.all([bob, eve].map((person) => person.press(invitation, 'Accept')));
  expect(textOf(first)).toContain(bob.mention);
  expect(await privately(second)).toContain('Someone else has taken that seat');
});

test('a Cancel that loses the race to Accept shows the board', async () => {
  const { ann, bob } = await startWorld();
  const invitation = await start(ann, { opponent: bob });
  await bob.press(invitation, 'Accept');
  expect(cellsOf(await ann.click(invitation, 'Cancel').reply())).toBe('.........');
});

test('challenges that cannot be played are refused', async () => {
  const { discord, ann, bob } = await startWorld();
  const challenge = (person, options) => privately(person.type('tictactoe start', options));
  expect(await challenge(ann, { opponent: ann })).toContain('cannot challenge yourself');
  expect(await challenge(ann, { opponent: discord.user('robot', { bot: true }) })).toContain('Other bots cannot');
  expect(await challenge(ann, { opponent: bob, open: true })).toContain('either for one person or open');
  expect(await challenge(discord.table({ guild: null }).ann, { open: true })).toContain('Nobody else can see');
  expect(await challenge(discord.table({ isVisited: true }).ann, { opponent: bob })).toContain('only to you');
});

test('an invitation that Discord makes private after all is withdrawn', async () => {
  const { world, discord } = await startWorld();
  const { ann, bob, channel } = discord.table({ forcesPrivate: true });
  expect(await privately(ann.type('tictactoe start', { opponent: bob }))).toContain('only to you');
  expect(await world.liveGames(channel)).toEqual([]);
});

test('challenging the bot starts a game against it', async () => {
  const { discord, ann } = await startWorld();
  expect(textOf(await start(ann, { opponent: discord.bot, difficulty: 'hard' }))).toContain('Bot (hard)');
});

test('the user menu challenges a person', async () => {
  const { ann, bob } = await startWorld();
  const invitation = await publicly(ann.pick('Challenge to tic-tac-toe', bob));
  expect(textOf(invitation)).toContain(`${ann.mention} challenges ${bob.mention}`);
  expect(isPrivate(await bob.press(invitation, 'Accept'))).toBe(false);
});

test("an invitation holds the channel's place and the challenger's seat, but not the invited person's", async () => {
  const { ann, bob, mia } = await startWorld();
  const invitation = await start(ann, { opponent: bob });
  expect(await privately(bob.type('tictactoe start'))).toContain('busy');
  await configure(mia, { 'games-per-channel': 3 });
  expect(await privately(ann.type('tictactoe start'))).toContain('a game of yours');
  await start(bob);
  expect(await privately(bob.press(invitation, 'Accept'))).toContain('a game of yours');
});

test('within ten minutes a person is pinged once by one challenger, who pings at most five', async () => {
  const { world, discord, ann, channel } = await startWorld();
  const people = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => discord.person(name, channel));
  const pings = async (opponent) => {
    const invitation = await start(ann, { opponent });
    await ann.press(invitation, 'Cancel');
    return pingedBy(invitation).length;
  };
  const counts = [];
  for (const opponent of [people[0], ...people]) counts.push(await pings(opponent));
  expect(counts).toEqual([1, 0, 1, 1, 1, 1, 0]);
  await world.pass(599);
  expect(await pings(people[0])).toBe(0);
  await world.pass(1);
  expect([await pings(people[0]), await pings(people[5])]).toEqual([1, 1]);
});

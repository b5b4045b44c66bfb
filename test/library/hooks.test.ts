import { describe, expect, test } from 'vitest';
import { controlsOf, countMarks, isPrivate, textOf } from '../fake-discord/view.js';
import { playOut, seat, startHost, X_WINS } from './host.js';

const finished = async ({ ann, bob }) => playOut(await seat(ann, bob), [ann, bob], X_WINS);

/** Each sets the scene, and resolves to the act by which Bob takes a seat. */
const SEATS = {
  'start against the bot': async ({ bob }) => [() => bob.type('tictactoe start'), 'start'],
  challenge: async ({ ann, bob }) => [() => bob.type('tictactoe start', { opponent: ann }), 'start'],
  'start by the host': async ({ bob, duel }) => [async () => (await duel(bob)).board, 'start'],
  async Accept({ ann, bob }) {
    const invitation = await ann.type('tictactoe start', { open: true });
    return [() => bob.press(invitation, 'Accept'), 'accept'];
  },
  async 'Rematch, to offer one'(host) {
    const board = await finished(host);
    return [() => host.bob.press(board, 'Rematch'), 'rematch'];
  },
  async 'Rematch, to take the offer'(host) {
    const board = await finished(host);
    await host.ann.press(board, 'Rematch');
    return [() => host.bob.press(board, 'Rematch'), 'rematch'];
  },
  async Easier({ bob }) {
    const board = await bob.press(await bob.type('tictactoe start', { difficulty: 'easy' }), 0);
    const lost = await bob.press(board, 'Resign');
    return [() => bob.press(lost, 'Easier'), 'rematch'];
  },
  async 'More games'({ bob }) {
    const menu = await bob.press(await bob.press(await bob.type('tictactoe start'), 'Resign'), 'More games');
    return [() => bob.press(menu, '4x4'), 'start'];
  },
  async Harder({ bob }) {
    const board = await bob.press(await bob.type('tictactoe start'), 'Resign');
    return [() => bob.press(board, 'Harder'), 'rematch'];
  },
};

const FAILED = 'could not be confirmed';

describe.each(Object.keys(SEATS))('beforeSeat on %s', (name) => {
  test('keeps the seat free by refusing or throwing, and then gives it', async () => {
    let hook = () => undefined;
    const host = await startHost({ beforeSeat: (request) => hook(request) });
    const [act, reason] = await SEATS[name](host);
    const refusals = [
      [async () => 'You need 50 coins.', 'You need 50 coins.'],
      [() => Promise.reject(new Error('No ledger')), FAILED, /beforeSeat threw.*No ledger/],
    ];
    for (const [refuse, message, logLine] of refusals) {
      hook = refuse;
      const answer = await act();
      expect([isPrivate(answer), textOf(answer)]).toEqual([true, expect.stringContaining(message)]);
      if (logLine) await host.logged(logLine);
    }

    const asked = [];
    hook = (request) => void asked.push(request);
    expect(isPrivate(await act())).toBe(false);
    expect(asked).toMatchObject([{ userId: host.bob.id, reason }]);
    expect(Object.values(asked[0].game.players)).toContain(host.bob.id);
  });
});

// Every way to a seat calls the hook through one wrapper, so this real wait is needed only once.
test('a beforeSeat that is too slow keeps the seat free, and is logged', async () => {
  let hook = () => undefined;
  const host = await startHost({ beforeSeat: () => hook() });
  const [accept] = await SEATS.Accept(host);

  hook = () => new Promise(() => undefined);
  const answer = await accept();
  expect([isPrivate(answer), textOf(answer)]).toEqual([true, expect.stringContaining(FAILED)]);
  await host.logged(/beforeSeat took over 1500 ms/);

  hook = () => undefined;
  expect(isPrivate(await accept())).toBe(false);
});

test.each([false, true, '', ' ', {}])('beforeSeat returning %j gives no seat, and is logged', async (verdict) => {
  const { ann, logged } = await startHost({ beforeSeat: () => verdict });
  expect(textOf(await ann.type('tictactoe start'))).toContain(FAILED);
  await logged(/must return a message, or nothing/);
});

test('beforeSeat is not asked about someone who would be refused anyway', async () => {
  const asked = [];
  const { ann, bob, eve } = await startHost({ beforeSeat: ({ userId }) => void asked.push(userId) });
  const invitation = await ann.type('tictactoe start', { opponent: bob });
  await eve.press(invitation, 'Accept');
  await eve.type('tictactoe start');
  expect(asked).toEqual([ann.id]);
});

test('of two who pass beforeSeat for the same seat, one gets it', async () => {
  const waiting = [];
  const beforeSeat = ({ reason }) =>
    new Promise((pass) => {
      if (reason === 'start') pass();
      else if (waiting.push(pass) === 2) for (const release of waiting) release();
    });
  const { ann, bob, eve, listen, ticTacToe } = await startHost({ beforeSeat });
  const starts = listen('start');
  const invitation = await ann.type('tictactoe start', { open: true });
  const answers = await Promise.all([bob, eve].map((person) => person.press(invitation, 'Accept')));
  await ticTacToe.close();
  expect(answers.map(isPrivate).sort()).toEqual([false, true]);
  expect([waiting.length, starts.all.length]).toEqual([2, 1]);
});

test('the lines of the host are on the invitation and the final board, and nowhere else', async () => {
  const { ann, bob, duel } = await startHost({
    invitationLine: ({ data }) => `Stake: ${data} coins`,
    finalLine: ({ data, winner, players }) => `<@${players[winner]}> takes ${data} coins, @everyone`,
  });
  const { board: invitation } = await duel(ann, { opponent: bob.user, first: 'me', data: 50 });
  expect(textOf(invitation)).toContain('Stake: 50 coins');
  const board = await bob.press(invitation, 'Accept');
  expect(textOf(board)).not.toContain('coins');
  const last = await playOut(board, [ann, bob], X_WINS);
  expect(textOf(last)).toContain(`${ann.mention} takes 50 coins`);
  expect(last.allowed_mentions).toEqual({ parse: [], users: [ann.id, bob.id] });
});

test('a line or a refusal that is too long is cut between characters', async () => {
  const long = `a${'🎲'.repeat(5000)}`;
  const { ann, bob } = await startHost({
    invitationLine: () => long,
    beforeSeat: ({ reason }) => (reason === 'accept' ? long : undefined),
  });
  const invitation = await ann.type('tictactoe start', { opponent: bob });
  for (const message of [invitation, await bob.press(invitation, 'Accept')]) {
    expect(textOf(message)).toMatch(/a🎲{499}$/mu);
  }
});

test.each([
  ['throws', () => JSON.parse('{'), /finalLine threw/],
  ['is async', () => Promise.reject(new Error('Late')), /must return a string at once/],
])('a line that %s is left out, and logged', async (_how, line, logLine) => {
  const { ann, bob, logged } = await startHost({ invitationLine: line, finalLine: line });
  const last = await playOut(await seat(ann, bob), [ann, bob], X_WINS);
  expect([countMarks(last), controlsOf(last)[0]]).toEqual([5, 'Rematch']);
  await logged(logLine);
});

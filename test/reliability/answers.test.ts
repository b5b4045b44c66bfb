import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isCallback, isWebhook } from '../fake-discord/api.js';
import {
  ALREADY_ACKNOWLEDGED,
  BAD_GATEWAY,
  DROPPED,
  RATE_LIMITED,
  UNKNOWN_INTERACTION,
} from '../fake-discord/errors.js';
import { cellsOf, controlsOf, isClosed, isPrivate, pingedBy, textOf } from '../fake-discord/view.js';
import { duel, firstFree, privately, resignRated, solo, start, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const FAULTS = [
  ['10062', UNKNOWN_INTERACTION, {}],
  ['40060', ALREADY_ACKNOWLEDGED, {}],
  ['40060 after it was applied', ALREADY_ACKNOWLEDGED, { isApplied: true }],
  ['one 429', RATE_LIMITED, {}],
  ['nothing but 429', RATE_LIMITED, { times: Infinity }],
  ['one 502', BAD_GATEWAY, {}],
  ['nothing but 502', BAD_GATEWAY, { times: Infinity }],
  ['502 after it was applied', BAD_GATEWAY, { isApplied: true }],
  ['a dropped connection', DROPPED, {}],
  ['a dropped connection after it was applied', DROPPED, { isApplied: true }],
];

describe.each(FAULTS)('an answer meets %s', (_, fault, manner) => {
  async function despiteFault(discord, act) {
    const recover = discord.api.fail(isCallback, fault, manner);
    await act();
    recover();
  }

  test('the move is made once, and shown', async () => {
    const { discord, ann, latest } = await startWorld({ random: firstFree });
    const board = await start(ann);
    await despiteFault(discord, () => ann.press(board, 4));
    expect(cellsOf(latest(board))).toBe('O...X....');
    expect(cellsOf(await ann.press(board, 8))).toBe('OO..X...X');
  });

  test('a first board that arrived plays on, and one that did not frees the channel', async () => {
    const { world, discord, ann, channel, latest } = await startWorld();
    await despiteFault(discord, () => ann.type('tictactoe start'));
    await world.pass(4);
    const boards = discord.messages.in(channel);
    const doesArrive = manner.isApplied || (!manner.times && ![10062, 40060].includes(fault.code));
    expect(boards).toHaveLength(doesArrive ? 1 : 0);
    expect((await world.liveGames(channel)).map(({ message }) => message.id)).toEqual(boards.map(({ id }) => id));
    await world.pass(300);
    expect(boards.map(latest).every(isClosed)).toBe(true);
  });

  test('a typed last move ends the game on one board', async () => {
    const { world, discord, ann, bob, channel } = await startWorld();
    await duel(ann, bob, X_WINS.slice(0, -1));
    await despiteFault(discord, () => ann.type('tictactoe move', { row: 1, column: 3 }));
    await world.pass(4);
    expect(discord.messages.in(channel).map(cellsOf).filter(Boolean)).toEqual(['XXXOO....']);
  });
});

test('a first board whose fate cannot be learnt holds the channel only until it can', async () => {
  const { world, discord, ann, bob } = await startWorld();
  const recover = discord.api.fail((call) => isCallback(call) || isWebhook(call), DROPPED, { times: Infinity });
  await ann.type('tictactoe start');
  recover();
  await world.pass(4);
  await start(bob);
});

test('a rematch whose board never arrived can be asked for again', async () => {
  const { discord, ann, bob } = await startWorld();
  const finished = await duel(ann, bob, X_WINS);
  discord.api.fail(isCallback, UNKNOWN_INTERACTION);
  await ann.press(finished, 'Rematch');
  expect(controlsOf(await ann.press(finished, 'Rematch'))).toContain('Accept');
});

test('an event that is delivered twice is applied and answered once', async () => {
  const { world, discord, ann, channel } = await startWorld({ random: firstFree });
  const twice = async (interaction) => {
    await discord.deliver(interaction);
    await discord.deliver(interaction);
    expect(interaction.callbacks).toHaveLength(1);
    return interaction.shown;
  };
  await twice(ann.command('tictactoe start'));
  const board = await twice(ann.command('tictactoe move', { row: 2, column: 2 }));
  await twice(ann.click(board, 8));
  expect(await world.liveGames(channel)).toMatchObject([{ moves: [4, 0, 8, 1] }]);
  await twice(ann.command('tictactoe resign'));
  expect(await world.store.games.countFinished()).toBe(1);
});

describe('an answer that Discord takes after a later one', () => {
  async function overtake(early, later) {
    const scene = await startWorld();
    const { world, discord, ann, bob } = scene;
    const outdated = await duel(ann, bob, [0]);
    const table = { ...scene, outdated, board: await bob.press(outdated, 1) };
    world.waitsForTasks = false;
    const held = discord.api.hold(isCallback);
    const click = early(table);
    const release = await held;
    await later(table);
    release();
    await click.reply();
    await world.idle();
    return scene.latest(outdated);
  }

  const move = ({ ann, board }) => ann.click(board, 2);

  test('does not hide a move', async () => {
    const doubleClick = ({ bob, outdated }) => bob.click(outdated, 1);
    expect(cellsOf(await overtake(doubleClick, (table) => move(table).reply()))).toBe('XOX......');
  });

  test('does not reopen a closed board', async () => {
    const board = await overtake(move, ({ bob, board }) => resignRated(bob, board));
    expect([cellsOf(board), isClosed(board)]).toEqual(['XOX......', true]);
  });

  test('does not bring back a retired copy', async () => {
    const board = await overtake(move, async ({ bob, discord, latest, outdated }) => {
      await bob.type('tictactoe board');
      await discord.until(outdated.id, () => textOf(latest(outdated)).includes('has moved'));
    });
    expect(textOf(board)).toContain('This board has moved');
  });

  test('does not hide a move that was clicked on a redrawn copy of it', async () => {
    const board = await overtake(move, async ({ bob, outdated }) => bob.press(await bob.press(outdated, 1), 3));
    expect(cellsOf(board)).toBe('XOXO.....');
  });
});

test('a click that comes before the receipt for its board costs no further request', async () => {
  const { world, discord, ann, bob, latest } = await startWorld();
  const board = await duel(ann, bob, [0]);
  const requests = discord.api.requests;
  world.waitsForTasks = false;
  const withheld = new Promise((arrived) => {
    const remove = discord.api.intercept((_, carryOut) => {
      remove();
      const receipt = carryOut();
      return new Promise((send) => arrived(() => send(receipt)));
    });
  });
  bob.click(board, 1);
  const sendReceipt = await withheld;
  await ann.press(latest(board), 2);
  sendReceipt();
  await world.idle();
  expect([cellsOf(latest(board)), discord.api.requests - requests]).toEqual(['XOX......', 2]);
});

describe('work that outlasts the time for an answer', () => {
  /** The next read of games waits until Discord has been asked for more time. */
  function slowDown({ world, discord }) {
    const { games } = world.store;
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const deferred = new Promise((resolve) => discord.api.intercept((call) => void (isCallback(call) && resolve())));
    for (const method of ['get', 'inChannel']) {
      games[method] = async (id) => {
        delete games.get;
        delete games.inChannel;
        vi.advanceTimersByTime(1800);
        vi.useRealTimers();
        await deferred;
        return games[method](id);
      };
    }
  }

  test('a click is acknowledged, and the board follows', async () => {
    const scene = await startWorld({ random: firstFree });
    const board = await start(scene.ann);
    slowDown(scene);
    const click = scene.ann.click(board, 4);
    expect(cellsOf(await click.reply())).toBe('O...X....');
    expect(click.callbacks).toEqual([6]);
  });

  test('a refusal stays private, and leaves no placeholder behind', async () => {
    const scene = await startWorld();
    const board = await start(scene.ann);
    slowDown(scene);
    expect(await privately(scene.bob.type('tictactoe start'))).toContain('busy');
    expect(scene.discord.messages.in(scene.channel).filter((message) => !isPrivate(message))).toEqual([board]);
  });

  test.each([
    ['goes on if its board follows', 4, 'playing'],
    ['is called off if its board takes longer than any answer can', 12, 'ended'],
  ])('a game that is still "thinking…" %s', async (_, seconds, state) => {
    const scene = await startWorld();
    const { world, discord, ann } = scene;
    const { scheduler } = world.app;
    slowDown(scene);
    const held = discord.api.hold(({ method }) => method === 'PATCH');
    const answer = ann.type('tictactoe start');
    const release = await held;
    for (let second = 0; second < seconds; second++) {
      await world.pass(1, { runsJobs: false });
      scheduler.tick();
      await scheduler.tasks.finish();
    }
    release();
    const board = await answer;
    await world.tick();
    expect((await world.gameOn(board)).state).toBe(state);
  });

  test('an invitation still pings', async () => {
    const scene = await startWorld();
    slowDown(scene);
    const ping = await scene.ann.type('tictactoe start', { opponent: scene.bob });
    const [invitation] = scene.discord.messages.in(scene.channel);
    expect(pingedBy(ping)).toEqual([scene.bob.id]);
    expect(textOf(ping)).toContain(invitation.id);
  });
});

test("a bug is answered with an apology, and logged under the interaction's id", async () => {
  const { world, ann } = await startWorld();
  const board = await solo(ann);
  world.store.games.save = () => Promise.reject(new TypeError('a bug'));
  const click = ann.click(board, 4);
  expect(await privately(click.reply())).toContain(click.payload.id);
  expect(world.errors.splice(0)).toEqual([expect.stringMatching(`${click.payload.id}.*a bug`)]);
});

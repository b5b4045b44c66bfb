import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_HOOKS } from '../../src/games/service.js';
import { outcomeOf, play, startPosition } from '../../src/rules/position.js';
import { cellsOf, controlsOf, gridOf, isClosed, textOf } from '../fake-discord/view.js';
import { configure } from '../support/gestures.js';
import { scratchFolder } from '../support/scratch.js';
import { World } from '../support/world.js';
import { anyStep, CHANNELS, PEOPLE } from './steps.js';

const RUNS = Number(process.env.MODEL_RUNS ?? 10);

/** What the bot should know of each game: its latest version, built up from the changes that it reported. */
class Model {
  games = new Map();
  faults = [];

  record(game) {
    const before = this.games.get(game.id);
    if (before?.state === 'ended') this.faults.push(`${game.id} changed after its end`);
    if (before?.moves.some((cell, ply) => game.moves[ply] !== cell)) this.faults.push(`${game.id} lost a move`);
    const added = game.moves.length - (before?.moves.length ?? 0);
    if (added > (game.level ? 2 : 1)) this.faults.push(`${game.id} gained ${added} moves at once`);
    this.games.set(game.id, game);
  }
}

function replay({ variant, moves }) {
  return moves.reduce((position, cell) => {
    expect(play(position, cell)).toBeTypeOf('object');
    return play(position, cell);
  }, startPosition(variant));
}

async function checkStore({ world, discord, channels, model }) {
  const live = await Promise.all([...discord.channels.values()].map((channel) => world.liveGames(channel)));
  // A manager's click may have raised the cap.
  const { gamesPerChannel } = await world.app.settings.current(channels[0].guild_id);
  for (const games of live) {
    const seated = games.filter(({ pace }) => pace !== 'slow');
    const seats = seated.flatMap(({ state, players, challenger }) =>
      state === 'invited' ? [players[challenger]] : Object.values(players).filter(Boolean),
    );
    expect(new Set(seats).size).toBe(seats.length);
    // An idle game against the bot and a prompt rematch may each go over the cap.
    expect(seated.filter(({ level, rematchOf }) => !level && !rematchOf).length).toBeLessThanOrEqual(gamesPerChannel);
  }
  const expected = [...model.games.values()].filter(({ state }) => state !== 'ended');
  expect(new Set(live.flat())).toEqual(new Set(expected));
  expect(await world.store.games.countFinished()).toBe(model.games.size - expected.length);
  for (const game of expected) {
    expect(outcomeOf(replay(game))).toBeFalsy();
    if (game.level) expect(game.players[game.moves.length % 2 ? 'O' : 'X']).not.toBeNull();
  }
}

/** A live game has one board, which shows it as it is stored. */
function checkBoards({ discord, model }) {
  for (const game of [...model.games.values()].filter(({ state }) => state === 'playing')) {
    const isItsBoard = (message) => !isClosed(message) && gridOf(message)[0]?.custom_id.startsWith(`ttt1:${game.id}:`);
    const cells = replay(game).board.map((mark) => mark ?? '.');
    expect(discord.messages.in({ id: game.channelId }).filter(isItsBoard).map(marksOn)).toEqual([cells.join('')]);
  }
}

/** After a click on Style, a board has no ASCII drawing, and its buttons tell the marks. */
const marksOn = (message) =>
  cellsOf(message) ??
  gridOf(message)
    .map(({ label }) => /[XO]/i.exec(label)?.[0].toUpperCase() ?? '.')
    .join('');

function checkAnswers({ discord, struck }) {
  for (const { payload, callbacks, shown } of discord.interactions.values()) {
    if (!struck.has(payload.id)) expect([callbacks.length, Boolean(shown)]).toEqual([1, true]);
  }
}

async function checkEndings({ world, discord, channels, people, model }) {
  const games = await Promise.all([...model.games.keys()].map((id) => world.store.games.get(id)));
  for (const game of games) {
    const outcome = outcomeOf(replay(game));
    expect(['line', 'draw'].includes(game.ending.reason)).toBe(Boolean(outcome));
    if (outcome) expect(game.ending.winner).toBe(outcome.winner);
  }
  const results = games.filter(({ ending }) => ending.winner || ending.reason === 'draw');
  for (const { id } of people[0]) {
    const { variants } = await world.store.records.player(channels[0].guild_id, id);
    const counted = Object.values(variants).flatMap(Object.values).flatMap(Object.values);
    const played = results.filter(({ players }) => Object.values(players).includes(id));
    expect(counted.reduce((sum, count) => sum + count, 0)).toBe(played.length);
  }
  const messages = [...discord.channels.values()].flatMap((channel) => discord.messages.in(channel));
  const controls = messages.filter((message) => !textOf(message).includes('Your games')).flatMap(controlsOf);
  expect(controls.filter((label) => ['Resign', 'Accept'].includes(label))).toEqual([]);
}

async function openScene(database) {
  const model = new Model();
  const world = await World.create({
    database,
    defaults: { slowTurnSeconds: 600 },
    hooks: { ...NO_HOOKS, changed: (_, game) => model.record(game) },
  });
  const { discord } = world;
  const guild = discord.guild();
  const channels = Array.from({ length: CHANNELS }, () => discord.channel(guild));
  const crowd = Array.from({ length: PEOPLE }, () => discord.person('player', channels[0], { isManager: true }));
  await configure(crowd[0], { 'games-per-channel': 2 });
  const people = channels.map((channel) => crowd.map((person) => person.in(channel)));
  return { world, discord, channels, people, model, struck: new Set() };
}

test(
  'whatever happens, each interaction gets one answer, games stay legal, and each ends once',
  async () => {
    const folder = scratchFolder();
    const reasons = new Set();
    let run = 0;
    const history = fc.array(anyStep, { minLength: 1, maxLength: 200, size: 'max' });
    await fc.assert(
      fc.asyncProperty(history, async (steps) => {
        const scene = await openScene(join(folder, `${run++}.db`));
        const { world, discord, model } = scene;
        try {
          for (const step of steps) {
            await step.run(scene);
            await checkStore(scene);
            checkBoards(scene);
          }
          // The second wait outlasts the grace that slow games get after a long outage.
          for (const seconds of [300, 3600]) await world.pass(seconds);
          checkAnswers(scene);
          await checkEndings(scene);
          expect([...model.faults, ...world.errors, ...discord.violations]).toEqual([]);
          for (const { ending } of model.games.values()) reasons.add(ending.reason);
        } finally {
          await world.close();
        }
      }),
      // Shrinking a history of hundreds of steps takes minutes.
      { numRuns: RUNS, endOnFailure: true },
    );
    // Histories that never got far would prove little.
    expect([...reasons]).toEqual(expect.arrayContaining(['line', 'timeout', 'resignation', 'lapsed', 'stopped']));
  },
  10_000 * RUNS,
);

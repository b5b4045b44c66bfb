import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { analyse, hintFor } from '../../src/opponents/analysis.js';
import { chooseMove } from '../../src/opponents/choose.js';
import { EnginePool, Workers } from '../../src/opponents/engine-pool.js';
import { LEVELS } from '../../src/opponents/levels.js';
import { seededRandom, seedFrom } from '../../src/opponents/random.js';
import { reviewGame, takeReviewStep } from '../../src/opponents/review.js';
import { legalMoves, startPosition } from '../../src/rules/position.js';
import { VARIANTS } from '../../src/rules/variants.js';
import { TryLater } from '../../src/support/errors.js';
import { after } from '../support/boards.js';

const ULTIMATE = after('ultimate', [40]);
const ONE_REPLY = after('5x5', [6]);

function poolWith(options) {
  const engine = new EnginePool({ random: seededRandom(1), threads: 1, ...options });
  onTestFinished(() => engine.close());
  return engine;
}

const nextWorker = async () => (await once(process, 'worker'))[0];

afterEach(() => vi.restoreAllMocks());

test('quick jobs are answered even when the queue has no room', async () => {
  const engine = poolWith({ queueLimit: 0 });
  const answers = await Promise.all([
    ...VARIANTS.map((variant) => engine.move(startPosition(variant), 'random')),
    ...LEVELS.flatMap((level) => ['classic', 'misere'].map((variant) => engine.move(startPosition(variant), level))),
    engine.move(ONE_REPLY, 'easy'),
    engine.hint(startPosition()),
    engine.analyse(startPosition('misere')),
    engine.review(after('classic', [0, 1])),
  ]);
  expect(answers).not.toContain(undefined);
});

test('slow jobs never run on the event loop', async () => {
  const engine = poolWith({ queueLimit: 0 });
  const answers = await Promise.allSettled([
    engine.move(ULTIMATE, 'easy'),
    engine.move(ONE_REPLY, 'hard'),
    engine.move(startPosition('vanishing'), 'perfect'),
    engine.hint(ULTIMATE),
    engine.analyse(ONE_REPLY),
  ]);
  expect(answers).toMatchObject(Array(5).fill({ reason: { name: 'TryLater' } }));
});

test('a worker gives the answers that the plain functions give', async () => {
  const engine = poolWith({});
  const seeds = seededRandom(1);
  const nextRandom = () => seededRandom(seedFrom(seeds));
  const game = after('5x5', [12, 0, 11, 1]);
  expect(await engine.move(ULTIMATE, 'medium')).toBe(chooseMove(ULTIMATE, 'medium', nextRandom()));
  expect(await engine.hint(game)).toEqual(hintFor(game, nextRandom()));
  expect(await engine.analyse(game)).toEqual(analyse(game));
  expect(await engine.review(game)).toEqual(await reviewGame(game, async (step) => takeReviewStep(step)));
  expect(await engine.analyse(startPosition('vanishing'))).toEqual({ value: 'win', best: [1, 3, 5, 7] });
  await expect(engine.move(after('4x4', [0, 4, 1, 5, 2, 6, 3]), 'perfect')).rejects.toThrow('The game is over.');
});

test('in a full queue, an exact move goes ahead and stays exact, and one job too many is busy', async () => {
  const engine = poolWith({ queueLimit: 21 });
  // The clock stands still, so that a slow machine does not turn waiting jobs away.
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const searches = Array.from({ length: 20 }, () => engine.move(ULTIMATE, 'medium'));
  const exact = engine.move(ONE_REPLY, 'perfect');
  await expect(engine.hint(ULTIMATE)).rejects.toThrow(TryLater);
  expect(await exact).toBe(12);
  expect(engine.queued).toBe(19);
  expect(legalMoves(ULTIMATE)).toEqual(expect.arrayContaining(await Promise.all(searches)));
  expect(engine.queued).toBe(0);
});

test('the more searches wait, the less each may spend', async () => {
  const run = vi.spyOn(Workers.prototype, 'call').mockResolvedValue(0);
  const engine = poolWith({});
  await Promise.all(Array.from({ length: 4 }, () => engine.move(ULTIMATE, 'perfect')));
  const limits = run.mock.calls.map(([{ request }]) => request.limit);
  const alone = limits.at(-1);
  expect(limits[0]).toEqual({ nodes: alone.nodes / 4, milliseconds: alone.milliseconds / 4 });
  expect(alone.milliseconds).toBeLessThan(1000);
});

describe('a review', () => {
  const GAME = after('ultimate', [40, 30, 0, 10]);

  /** Stands in for the workers, and notes the kind of each request as it starts. */
  function watchWorkers() {
    const kinds = [];
    const call = vi.spyOn(Workers.prototype, 'call').mockImplementation(async ({ request }) => {
      kinds.push(request.kind);
      await new Promise(setImmediate);
      return request.kind === 'move' ? request.limit : { finding: { expected: 0, isProven: false }, spareNodes: 0 };
    });
    return { kinds, call };
  }

  test('is the same from a worker as from the plain function', async () => {
    expect(await poolWith({}).review(GAME)).toEqual(await reviewGame(GAME, async (step) => takeReviewStep(step)));
  });

  test('is computed once for all who ask, at the same time or later', async () => {
    const { kinds } = watchWorkers();
    const engine = poolWith({});
    const [first, second] = await Promise.all([engine.review(GAME, 'ann'), engine.review(GAME, 'bob')]);
    expect(second).toBe(first);
    expect(await engine.review(structuredClone(GAME), 'ann')).toBe(first);
    expect(kinds).toHaveLength(GAME.moves.length + 1);
    expect(await engine.review(ULTIMATE)).not.toEqual(first);
  });

  test('is not kept for ever', async () => {
    watchWorkers();
    const engine = poolWith({});
    const first = await engine.review(GAME);
    for (const cell of legalMoves(startPosition('ultimate'))) {
      const opened = after('ultimate', [cell]);
      for (const reply of legalMoves(opened).slice(0, 3)) await engine.review(after('ultimate', [cell, reply]));
    }
    expect(await engine.review(GAME)).not.toBe(first);
  });

  test('that has failed is computed again', async () => {
    watchWorkers().call.mockRejectedValueOnce(new TryLater('No worker.'));
    const engine = poolWith({});
    await expect(engine.review(GAME)).rejects.toThrow(TryLater);
    expect((await engine.review(GAME)).evaluations).toHaveLength(GAME.moves.length);
  });

  test('lets moves go first on a single thread, and takes none of their room or budget', async () => {
    const { kinds } = watchWorkers();
    const engine = poolWith({ queueLimit: 2 });
    const alone = await engine.move(ULTIMATE, 'perfect');
    const reviews = [engine.review(GAME, 'ann'), engine.review(ULTIMATE, 'ann')];
    await new Promise(setImmediate);
    const before = kinds.length;
    const limits = await Promise.all([
      engine.move(ULTIMATE, 'perfect', 'ann'),
      engine.move(ULTIMATE, 'perfect', 'ann'),
    ]);
    await Promise.all(reviews);
    expect(kinds.slice(before, before + 3)).toEqual(['move', 'move', 'reviewStep']);
    expect(limits[1]).toEqual(alone);
  });

  test('is refused to someone who is waiting for two already', async () => {
    watchWorkers();
    const engine = poolWith({});
    const asked = ['ann', 'ann', 'ann', 'bob'].map((userId, cell) => engine.review(after('ultimate', [cell]), userId));
    const statuses = (await Promise.allSettled(asked)).map(({ status }) => status);
    expect(statuses).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled']);
  });
});

describe('a job is still answered', () => {
  test('when its worker dies while starting', async () => {
    const worker = nextWorker();
    const move = poolWith({}).move(ONE_REPLY, 'perfect');
    await (await worker).terminate();
    expect(await move).toBe(12);
  });

  test('when its worker dies at work', async () => {
    const engine = poolWith({});
    const [worker] = await Promise.all([nextWorker(), engine.move(ONE_REPLY, 'perfect')]);
    const replacement = nextWorker();
    const move = engine.move(ULTIMATE, 'hard');
    await worker.terminate();
    expect(legalMoves(ULTIMATE)).toContain(await move);
    expect(await replacement).not.toBe(worker);
  });
});

test('closing turns away unfinished and later jobs', async () => {
  const engine = poolWith({});
  const worker = nextWorker();
  const moves = Promise.allSettled([engine.move(ULTIMATE, 'perfect'), engine.move(ULTIMATE, 'perfect')]);
  await worker;
  await engine.close();
  expect(await moves).toMatchObject(Array(2).fill({ reason: { name: 'TryLater' } }));
  await expect(engine.hint(ONE_REPLY)).rejects.toThrow(TryLater);
});

test('a nonsensical thread count is refused', () => {
  expect(() => new EnginePool({ threads: 0 })).toThrow('threads must be');
});

test('a program loads the pool only on need, and exits without closing it', async () => {
  const program = `
    import { createRequire } from 'node:module';
    import { EnginePool } from './src/opponents/engine-pool.ts';
    import { positionAfter } from './src/rules/position.ts';
    const hasPool = () => Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes('piscina'));
    const engine = new EnginePool();
    const quick = [await engine.move(positionAfter('classic', [0]), 'perfect'), hasPool()];
    const slow = [await engine.move(positionAfter('5x5', [6]), 'perfect'), hasPool()];
    console.log(JSON.stringify({ quick, slow }));`;
  const flags = ['--import', 'tsx', '--input-type=module', '--eval', program];
  const { stdout } = await promisify(execFile)(process.execPath, flags, { timeout: 50_000 });
  expect(JSON.parse(stdout)).toEqual({ quick: [4, false], slow: [12, true] });
});

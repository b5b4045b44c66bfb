import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { analyse, hintFor, mistakesIn } from '../../src/opponents/analysis.js';
import { chooseMove } from '../../src/opponents/choose.js';
import { EnginePool } from '../../src/opponents/engine-pool.js';
import { LEVELS } from '../../src/opponents/levels.js';
import { Workers } from '../../src/opponents/pool/workers.js';
import { seededRandom, seedFrom } from '../../src/opponents/random.js';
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
    engine.mistakes(ULTIMATE),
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
    engine.mistakes(ONE_REPLY),
  ]);
  expect(answers).toMatchObject(Array(6).fill({ reason: { name: 'TryLater' } }));
});

test('a worker gives the answers that the plain functions give', async () => {
  const engine = poolWith({});
  const seeds = seededRandom(1);
  const nextRandom = () => seededRandom(seedFrom(seeds));
  const game = after('5x5', [12, 0, 11, 1]);
  expect(await engine.move(ULTIMATE, 'medium')).toBe(chooseMove(ULTIMATE, 'medium', nextRandom()));
  expect(await engine.hint(game)).toEqual(hintFor(game, nextRandom()));
  expect(await engine.analyse(game)).toEqual(analyse(game));
  expect(await engine.mistakes(game)).toEqual(mistakesIn(game));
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
  const run = vi.spyOn(Workers.prototype, 'run').mockResolvedValue(0);
  const engine = poolWith({});
  await Promise.all(Array.from({ length: 4 }, () => engine.move(ULTIMATE, 'perfect')));
  const limits = run.mock.calls.map(([job]) => job.limit);
  const alone = limits.at(-1);
  expect(limits[0]).toEqual({ playouts: alone.playouts / 4, milliseconds: alone.milliseconds / 4 });
  expect(alone.milliseconds).toBeLessThan(1000);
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

import { expect, test, vi } from 'vitest';
import { Scheduler } from '../../src/scheduler/scheduler.js';
import { Uptime } from '../../src/scheduler/uptime.js';
import { Outage } from '../../src/support/errors.js';
import { NOON, times } from '../store/games.js';
import { newFile, open } from '../store/support.js';

const job = (id, dueAt = NOON, kind = 'work') => ({ kind, id, guildId: null, dueAt, payload: null });

/** Schedulers on one database, as in separate processes, under a clock that only the test moves. */
async function startSchedulers(count, handler, checkHealth = async () => undefined) {
  const file = newFile();
  const clock = { time: NOON, now: () => clock.time };
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const schedulers = [];
  const stores = [];
  while (schedulers.length < count) {
    const uptime = new Uptime(clock, log);
    uptime.connected(0, 1);
    stores.push((await open(file)).schedule);
    schedulers.push(new Scheduler({ store: stores.at(-1), uptime, clock, log, checkHealth }));
    schedulers.at(-1).register({ kind: 'work', ...handler });
  }
  async function pass(seconds) {
    for (let tick = 0; tick < seconds * 4; tick++) {
      clock.time += 250;
      for (const scheduler of schedulers) scheduler.tick();
      await Promise.all(schedulers.map(({ tasks }) => tasks.finish()));
    }
  }
  return { schedulers, store: stores[0], database: (await open(file)).database, clock, log, pass };
}

test('two processes run each of many jobs once, and never more at a time than allowed', async () => {
  const [ran, load] = [[], { now: 0, peak: 0 }];
  async function run({ id }) {
    load.peak = Math.max(load.peak, ++load.now);
    await new Promise(setImmediate);
    load.now--;
    ran.push(id);
  }
  const { store, pass } = await startSchedulers(2, { concurrency: 5, run });
  await Promise.all(times(300, (n) => store.add(job(`${n}`))));
  await pass(1);
  expect([ran.length, new Set(ran).size]).toEqual([300, 300]);
  expect(load.peak).toBeLessThanOrEqual(10);
});

test("at rest it asks once in ten seconds, and still runs another process's job on time", async () => {
  const ranAt = [];
  const { store, clock, pass } = await startSchedulers(1, { run: async () => void ranAt.push(clock.time) });
  const polls = vi.spyOn(store, 'upcoming');
  await pass(60);
  expect(polls).toHaveBeenCalledTimes(6);
  await store.add(job('1', NOON + 72_000));
  await pass(20);
  expect(ranAt).toEqual([NOON + 72_000]);
});

test('a job that takes long keeps its lease, and holds up no job of another kind', async () => {
  const started = {};
  started.promise = new Promise((resolve) => Object.assign(started, { resolve }));
  const run = vi.fn(() => new Promise(started.resolve));
  const { schedulers, store, clock } = await startSchedulers(1, { concurrency: 1, run });
  const [scheduler] = schedulers;
  await store.add(job('slow'));
  scheduler.notify(job('slow'));
  const finish = await started.promise;

  for (let round = 0; round < 6; round++) {
    clock.time += 5000;
    await new Promise((resolve) => {
      scheduler.register({ kind: 'other', run: async () => resolve() });
      store.add(job(`${round}`, clock.time, 'other')).then(() => scheduler.tick());
    });
    expect(await store.lease(job('slow'), clock.time, clock.time)).toBeUndefined();
  }
  finish();
  await scheduler.tasks.finish();
  expect(run).toHaveBeenCalledOnce();
});

test('a job that succeeded is not repeated while the database cannot remove it', async () => {
  const run = vi.fn(async () => undefined);
  const { store, log, pass } = await startSchedulers(1, { run });
  const remove = vi
    .spyOn(store, 'remove')
    .mockRejectedValueOnce(new Error('disk'))
    .mockRejectedValueOnce(new Error('disk'));
  await store.add(job('1'));
  await pass(40);
  expect([run, remove, log.error].map(({ mock }) => mock.calls.length)).toEqual([1, 3, 2]);
});

test('during an outage no job runs, and health is checked at ever longer pauses', async () => {
  const run = vi.fn(async () => undefined).mockRejectedValueOnce(new Outage('Down.'));
  const checkHealth = vi.fn(async () => Promise.reject(new Outage('Down.')));
  const { store, log, pass } = await startSchedulers(1, { run }, checkHealth);
  await store.add(job('1'));
  await pass(60);
  expect([run, checkHealth, log.warn].map(({ mock }) => mock.calls.length)).toEqual([1, 6, 1]);
  checkHealth.mockResolvedValue(undefined);
  await pass(5);
  expect(run).toHaveBeenCalledTimes(2);
});

test('a job that could not be removed does not take a later job of its id with it', async () => {
  const ran = [];
  const { store, clock, pass } = await startSchedulers(1, { run: async ({ payload }) => void ran.push(payload) });
  vi.spyOn(store, 'remove').mockRejectedValueOnce(new Error('disk'));
  await store.add({ ...job('1'), payload: 'first' });
  await pass(0.25);
  // Another process leases the later job, and dies.
  await store.add({ ...job('1'), payload: 'later' });
  await store.lease(job('1'), clock.time, clock.time + 1000);
  await pass(20);
  expect(ran).toEqual(['first', 'later']);
});

test('a row that cannot be parsed fails its own job, and stalls no other', async () => {
  const ranAt = [];
  const run = async ({ payload }) => void ranAt.push(payload ?? clock.time - NOON);
  const { store, database, clock, log, pass } = await startSchedulers(1, { run });
  await store.add(job('damaged'));
  await database.run("UPDATE jobs SET json = '{'");
  for (const seconds of [1, 2, 3, 30]) await store.add(job(`${seconds}`, NOON + seconds * 1000));
  await pass(40);
  expect(ranAt).toEqual([1000, 2000, 3000, 30_000]);
  expect(log.error).toHaveBeenCalledWith(expect.stringContaining('work:damaged'));
});

test('chores keep their own time between polls', async () => {
  const chore = vi.fn(async () => undefined);
  const { schedulers, pass } = await startSchedulers(1, {});
  schedulers[0].every(3000, chore);
  await pass(30);
  expect(chore).toHaveBeenCalledTimes(10);
});

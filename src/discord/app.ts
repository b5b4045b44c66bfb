// Puts the bot together. The standalone program, the library and the command line all begin here. A transport then
// hands interactions to a `Router`, and `scheduler.start` lets the clocks and the jobs run.

import { type Hooks, NO_HOOKS } from '../games/service.js';
import { type ChosenSettings, DEFAULT_SETTINGS, ServerSettings } from '../games/settings.js';
import { gameClock } from '../games/timeouts.js';
import { Languages, type Wording } from '../language/languages.js';
import { EnginePool } from '../opponents/engine-pool.js';
import type { Random } from '../opponents/random.js';
import { Scheduler } from '../scheduler/scheduler.js';
import { Uptime } from '../scheduler/uptime.js';
import { storeOn } from '../store/store.js';
import { Outage } from '../support/errors.js';
import { Tasks } from '../support/tasks.js';
import { type Clock, MINUTE, SECOND, SYSTEM_CLOCK, within } from '../support/time.js';
import { type App, allOf } from './feature.js';
import { MessageClient } from './messages/client.js';
import { OUTBOX_JOBS, Outbox } from './messages/outbox.js';
import { BoardRenderer } from './messages/renderer.js';
import { describeOutage } from './rest/response.js';

const CLEANUP_INTERVAL_MS = 5 * MINUTE;
const SAVE_NAMES_EVERY_MS = 3 * SECOND;

/** A job that is still running this long into a shutdown is left to run again after the next start. */
const FINISH_JOBS_WITHIN_MS = 5 * SECOND;

interface AppOptions extends Pick<App, 'database' | 'registry' | 'connection' | 'log'> {
  readonly hooks?: Hooks;
  readonly wording?: Wording;
  /** The settings of servers that have not chosen their own. */
  readonly defaults?: ChosenSettings;
  readonly keepGamesDays?: number;
  readonly random?: Random;
  readonly clock?: Clock;
}

export function createApp(options: AppOptions): App {
  const { database, registry, connection, log, hooks = NO_HOOKS, random = Math.random } = options;
  // All processes on one database take the time from it, so that none ends another's games early.
  const clock = options.clock ?? { ...SYSTEM_CLOCK, now: () => database.now() };
  const store = storeOn(
    database,
    allOf(registry, 'tables'),
    registry.features.flatMap(({ guard }) => guard ?? []),
  );
  const languages = new Languages(options.wording);
  const settings = new ServerSettings(store.settings, { ...DEFAULT_SETTINGS, ...options.defaults }, clock);
  const uptime = new Uptime(clock, log);
  const scheduler = new Scheduler({ store: store.schedule, uptime, clock, log, checkHealth });
  const closing = new AbortController();

  const app: App = {
    ...{ database, store, registry, connection, log, hooks, random, clock, languages, settings, uptime, scheduler },
    engine: new EnginePool({ random }),
    messages: new MessageClient(connection, { clock, uptime }),
    renderer: new BoardRenderer({ settings, hooks, uptime, clock }, languages, (t, game) =>
      registry.features.flatMap((feature) => feature.boardButtons?.(t, game) ?? []),
    ),
    display: new Outbox(() => app),
    tasks: new Tasks(log),
    close,
  };

  for (const handlerOf of [gameClock, ...OUTBOX_JOBS, ...allOf(registry, 'jobs')]) {
    scheduler.register<unknown>(handlerOf(app));
  }
  const cleanup = { keepGamesDays: options.keepGamesDays, signal: closing.signal };
  scheduler.every(CLEANUP_INTERVAL_MS, () => store.eraser.cleanUp(clock.now(), cleanup));
  scheduler.every(SAVE_NAMES_EVERY_MS, () => store.records.names.save());
  for (const { everyMs, run } of allOf(registry, 'chores')) scheduler.every(everyMs, () => run(app));
  return app;

  async function checkHealth(): Promise<void> {
    await store.checkHealth();
    const outage = await connection().api.findOutage();
    if (outage) throw new Outage(describeOutage(outage));
  }

  async function close(): Promise<void> {
    scheduler.stop();
    closing.abort();
    await app.tasks.finish();
    await app.tasks.run('save names', store.records.names.save());
    await within(FINISH_JOBS_WITHIN_MS, scheduler.tasks.finish());
    await app.engine.close();
    await store.close();
  }
}

import type { APIInteraction, ApplicationIntegrationType } from 'discord-api-types/v10';
import { type Host, NO_HOST } from '../games/host.js';
import { LONG_OUTAGE_MS } from '../games/lifecycle.js';
import { ServerSettings } from '../games/server-settings.js';
import type { GameService } from '../games/service.js';
import { type ChosenSettings, DEFAULT_SETTINGS } from '../games/settings.js';
import { gameClock } from '../games/timeouts.js';
import { DEFAULT_COMMAND, Languages, type Wording } from '../language/languages.js';
import { EnginePool } from '../opponents/engine-pool.js';
import type { Random } from '../opponents/random.js';
import { Scheduler } from '../scheduler/scheduler.js';
import { Uptime } from '../scheduler/uptime.js';
import type { SqlStore } from '../store/store.js';
import { Outage } from '../support/errors.js';
import { Tasks } from '../support/tasks.js';
import { type Clock, MINUTE, SECOND, SYSTEM_CLOCK, within } from '../support/time.js';
import { type Definition, definitionsOf } from './commands/definitions.js';
import type { FeatureParts } from './commands/feature.js';
import { readPayload } from './interactions/payload.js';
import { Router, type RouterParts } from './interactions/router.js';
import { MessageClient } from './messages/client.js';
import { Outbox } from './messages/outbox.js';
import { BoardRenderer } from './messages/renderer.js';
import { type Application, register } from './rest/application.js';
import { describeOutage } from './rest/response.js';

const CLEANUP_INTERVAL_MS = 5 * MINUTE;
const SAVE_NAMES_EVERY_MS = 3 * SECOND;

/**
 * How often the database is told that the bot is up. It must be shorter than the five minutes that games get after any
 * downtime, or slow games could end before a long outage has been noticed.
 */
const NOTE_UPTIME_EVERY_MS = 2 * MINUTE;

/** A job that is still running this long into a shutdown is left to run again after the next start. */
const FINISH_JOBS_WITHIN_MS = 5 * SECOND;

export interface BotParts extends Pick<RouterParts, 'registry' | 'connection' | 'log' | 'onOutcome'> {
  readonly store: SqlStore;
  readonly host?: Host;
  readonly wording?: Wording;
  readonly defaults?: ChosenSettings;
  readonly keepGamesDays?: number;
  readonly random?: Random;
  readonly clock?: Clock;
}

/** The bot, put together. A transport hands it interactions, and tells its uptime which shards are connected. */
export class Bot {
  readonly service: GameService;
  readonly store: SqlStore;
  readonly router: Router;
  readonly featureParts: FeatureParts;
  /** The answers in progress, and the work that follows them. */
  readonly tasks: Tasks;
  readonly #parts: BotParts;
  readonly #command: string;
  readonly #languages: Languages;
  readonly #closing = new AbortController();

  constructor(parts: BotParts) {
    const { store, log, connection, host = NO_HOST, random = Math.random, clock = SYSTEM_CLOCK } = parts;
    const languages = new Languages(parts.wording);
    const settings = new ServerSettings(store.settings, { ...DEFAULT_SETTINGS, ...parts.defaults }, clock);
    const uptime = new Uptime(clock, log);
    const checkHealth = async (): Promise<void> => {
      await store.checkHealth();
      const outage = await connection().api.findOutage();
      if (outage) throw new Outage(describeOutage(outage));
    };
    const scheduler = new Scheduler({ store: store.schedule, uptime, clock, log, checkHealth });
    const base = { store, host, settings, uptime, scheduler, random, clock, engine: new EnginePool({ random }) };
    // The outbox completes the service with its `boards`, and registers the jobs that keep messages in step.
    const outbox = new Outbox(base, new MessageClient(connection, base), new BoardRenderer(base, languages));
    scheduler.register(gameClock(outbox.service));
    const featureParts = { service: outbox.service, database: store.database, messages: outbox.messages, languages };
    for (const handler of parts.registry.features.flatMap(({ jobs }) => jobs?.(featureParts) ?? [])) {
      scheduler.register(handler);
    }
    const cleanup = { keepGamesDays: parts.keepGamesDays, signal: this.#closing.signal };
    scheduler.every(CLEANUP_INTERVAL_MS, () => store.dropExpired(clock.now(), cleanup));
    scheduler.every(NOTE_UPTIME_EVERY_MS, () => uptime.noteInService(store.schedule, LONG_OUTAGE_MS));
    scheduler.every(SAVE_NAMES_EVERY_MS, () => store.records.names.save());

    this.service = outbox.service;
    this.store = store;
    this.featureParts = featureParts;
    this.tasks = new Tasks(log);
    this.#parts = parts;
    this.#command = parts.wording?.command ?? DEFAULT_COMMAND;
    this.#languages = languages;
    this.router = new Router({
      ...parts,
      command: this.#command,
      messaging: outbox,
      languages,
      tasks: this.tasks,
    });
  }

  /** Answers an interaction as Discord sent it. Returns `undefined` if it is not one of this bot's. */
  receive(payload: APIInteraction): Promise<void> | undefined {
    const read = readPayload(payload);
    const route = read && this.router.route(read.input);
    return route && this.router.serve(read.interaction, route);
  }

  definitions(installs: readonly ApplicationIntegrationType[]): Definition[] {
    // The definitions read every language. With an instance of their own, the unused ones do not stay in memory.
    return definitionsOf(this.#command, this.#parts.registry, new Languages(this.#parts.wording), installs);
  }

  async register({ id, installs }: Application): Promise<void> {
    const { changed, ids } = await register(this.#parts.connection().api, id, this.definitions(installs));
    for (const [name, commandId] of ids) this.featureParts.languages.mentions.ids.set(name, commandId);
    if (changed.length > 0) this.#parts.log.info(`Registered commands: ${changed.join(', ')}.`);
  }

  /** Finishes the answers and jobs in progress, and then closes the database. */
  async close(): Promise<void> {
    const { scheduler, engine } = this.service;
    scheduler.stop();
    this.#closing.abort();
    await this.tasks.finish();
    await this.tasks.run('save names', this.store.records.names.save());
    await within(FINISH_JOBS_WITHIN_MS, scheduler.tasks.finish());
    await engine.close();
    await this.store.close();
  }
}

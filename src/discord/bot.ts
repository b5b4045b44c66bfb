import type { APIInteraction, ApplicationIntegrationType } from 'discord-api-types/v10';
import { type Host, NO_HOST } from '../games/host.js';
import { ServerSettings } from '../games/server-settings.js';
import type { GameService } from '../games/service.js';
import { type ChosenSettings, DEFAULT_CHALLENGE_SECONDS, DEFAULT_SETTINGS } from '../games/settings.js';
import type { Store } from '../games/store.js';
import { Sweeper } from '../games/sweeper.js';
import { DEFAULT_COMMAND, Languages, type Wording } from '../language/languages.js';
import { EnginePool } from '../opponents/engine-pool.js';
import type { Random } from '../opponents/random.js';
import { Uptime } from '../scheduler/uptime.js';
import type { Logger } from '../support/log.js';
import { Tasks } from '../support/tasks.js';
import type { Clock } from '../support/time.js';
import type { Registry } from './commands/command.js';
import { type Definition, definitionsOf } from './commands/definitions.js';
import { readPayload } from './interactions/payload.js';
import { Router, type RouterParts } from './interactions/router.js';
import { DiscordBoards, type DiscordConnection } from './messages/boards.js';
import { Painter } from './messages/renderer.js';
import { type Application, register } from './rest/application.js';

export interface BotParts extends Pick<RouterParts, 'onOutcome'> {
  readonly registry: Registry;
  readonly store: Store;
  readonly log: Logger;
  /** Asked only once a transport has reported a connection, or brought an interaction. */
  readonly connection: () => DiscordConnection;
  readonly host?: Host;
  readonly wording?: Wording;
  readonly defaults?: ChosenSettings;
  readonly challengeSeconds?: number;
  readonly random?: Random;
  readonly now?: Clock;
}

/** The bot, put together. A transport feeds its router, and tells its uptime which shards are connected. */
export class Bot {
  readonly service: GameService;
  readonly router: Router;
  readonly sweeper: Sweeper;
  readonly #parts: BotParts;
  readonly #command: string;
  readonly #languages: Languages;

  constructor(parts: BotParts) {
    const { store, log, connection, host = NO_HOST, random = Math.random, now = Date.now } = parts;
    const languages = new Languages(parts.wording);
    const settings = new ServerSettings(store.settings, { ...DEFAULT_SETTINGS, ...parts.defaults }, now);
    const uptime = new Uptime(now);
    const painter = new Painter({ settings, host, uptime, now }, languages);
    this.#parts = parts;
    this.#command = parts.wording?.command ?? DEFAULT_COMMAND;
    this.#languages = languages;
    this.service = {
      store,
      host,
      settings,
      uptime,
      random,
      now,
      boards: new DiscordBoards(connection, painter, now),
      challengeSeconds: parts.challengeSeconds ?? DEFAULT_CHALLENGE_SECONDS,
      engine: new EnginePool({ random }),
      tasks: new Tasks(log),
    };
    this.router = new Router({ ...parts, command: this.#command, service: this.service, languages, painter });
    this.sweeper = new Sweeper(this.service, log);
  }

  /** Answers an interaction as Discord sent it. `undefined` if it is not ours. */
  receive(payload: APIInteraction): Promise<void> | undefined {
    const read = readPayload(payload);
    const route = read && this.router.route(read.input);
    return route && this.router.serve(read.interaction, route);
  }

  definitions(installs: readonly ApplicationIntegrationType[]): Definition[] {
    return definitionsOf(this.#command, this.#parts.registry, this.#languages, installs);
  }

  async register({ id, installs }: Application): Promise<void> {
    const changed = await register(this.#parts.connection().api, id, this.definitions(installs));
    if (changed.length > 0) this.#parts.log.info(`Registered commands: ${changed.join(', ')}.`);
  }

  /** Finishes the answers in flight, and then whatever else needs the store, before it closes that. */
  async close(finishTheRest?: () => Promise<void>): Promise<void> {
    this.sweeper.stop();
    await this.service.tasks.finish();
    await finishTheRest?.();
    await this.service.engine.close();
    await this.service.store.close();
  }
}

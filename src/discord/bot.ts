import type { APIInteraction, ApplicationIntegrationType } from 'discord-api-types/v10';
import { type Host, NO_HOST } from '../games/host.js';
import { ServerSettings } from '../games/server-settings.js';
import { type ChosenSettings, DEFAULT_CHALLENGE_SECONDS, DEFAULT_SETTINGS } from '../games/settings.js';
import type { Store } from '../games/store.js';
import { Sweeper } from '../games/sweeper.js';
import { Uptime } from '../games/uptime.js';
import type { Venue } from '../games/venue.js';
import { DEFAULT_COMMAND, Languages, type Wording } from '../language/languages.js';
import type { Random } from '../opponents/random.js';
import { Thinker } from '../opponents/thinker.js';
import type { Logger } from '../support/log.js';
import { Tasks } from '../support/tasks.js';
import type { Clock } from '../support/time.js';
import { type Application, register } from './application.js';
import { DiscordBoards, type Line } from './boards.js';
import type { Registry } from './command.js';
import { type Definition, definitionsOf } from './definitions.js';
import { Painter } from './painter.js';
import { readPayload } from './payload.js';
import { Router, type RouterParts } from './router.js';

export interface BotParts extends Pick<RouterParts, 'onOutcome'> {
  readonly registry: Registry;
  readonly store: Store;
  readonly log: Logger;
  /** Asked only once a transport has reported a connection, or brought an interaction. */
  readonly line: () => Line;
  readonly host?: Host;
  readonly wording?: Wording;
  readonly defaults?: ChosenSettings;
  readonly challengeSeconds?: number;
  readonly random?: Random;
  readonly now?: Clock;
}

/** The bot, put together. A transport feeds its router, and tells its uptime which shards are connected. */
export class Bot {
  readonly venue: Venue;
  readonly router: Router;
  readonly sweeper: Sweeper;
  readonly #parts: BotParts;
  readonly #command: string;
  readonly #languages: Languages;

  constructor(parts: BotParts) {
    const { store, log, line, host = NO_HOST, random = Math.random, now = Date.now } = parts;
    const languages = new Languages(parts.wording);
    const settings = new ServerSettings(store.settings, { ...DEFAULT_SETTINGS, ...parts.defaults }, now);
    const uptime = new Uptime(now);
    const painter = new Painter({ settings, host, uptime, now }, languages);
    this.#parts = parts;
    this.#command = parts.wording?.command ?? DEFAULT_COMMAND;
    this.#languages = languages;
    this.venue = {
      store,
      host,
      settings,
      uptime,
      random,
      now,
      boards: new DiscordBoards(line, painter, now),
      challengeSeconds: parts.challengeSeconds ?? DEFAULT_CHALLENGE_SECONDS,
      thinker: new Thinker({ random }),
      tasks: new Tasks(log),
    };
    this.router = new Router({ ...parts, command: this.#command, venue: this.venue, languages, painter });
    this.sweeper = new Sweeper(this.venue, log);
  }

  /** Answers an interaction as Discord sent it. `undefined` if it is not ours. */
  receive(payload: APIInteraction): Promise<void> | undefined {
    const read = readPayload(payload);
    const route = read && this.router.route(read.input);
    return route && this.router.serve(read.request, route);
  }

  definitions(installs: readonly ApplicationIntegrationType[]): Definition[] {
    return definitionsOf(this.#command, this.#parts.registry, this.#languages, installs);
  }

  async register({ id, installs }: Application): Promise<void> {
    const changed = await register(this.#parts.line().api, id, this.definitions(installs));
    if (changed.length > 0) this.#parts.log.info(`Registered commands: ${changed.join(', ')}.`);
  }

  /** Finishes the answers in flight, and then whatever else needs the store, before it closes that. */
  async close(finishTheRest?: () => Promise<void>): Promise<void> {
    this.sweeper.stop();
    await this.venue.tasks.finish();
    await finishTheRest?.();
    await this.venue.thinker.close();
    await this.venue.store.close();
  }
}

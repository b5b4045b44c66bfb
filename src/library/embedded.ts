import type { BaseInteraction } from 'discord.js';
import { ApplicationIntegrationType } from 'discord-api-types/v10';
import { Bot } from '../discord/bot.js';
import type { Registry } from '../discord/commands/command.js';
import type { Definition } from '../discord/commands/definitions.js';
import type { Route } from '../discord/interactions/router.js';
import { fetchApplication } from '../discord/rest/application.js';
import {
  type HostInteraction,
  inputOf,
  interactionOf,
  isAnswerable,
  isInteraction,
  responseStateOf,
} from '../discord/transports/host-interaction.js';
import type { SqlStore } from '../store/store.js';
import type { Logger } from '../support/log.js';
import { retrying } from '../support/retry.js';
import { Announcer } from './announcer.js';
import { hostOf } from './hooks.js';
import { infoOf } from './info.js';
import { Link } from './link.js';
import { loggerOf } from './logger.js';
import { checkAttachOptions, checkStartOptions, isClient, rewordingOf } from './options.js';
import type {
  DiscordClient,
  DiscordInteraction,
  Events,
  GameInfo,
  StartOptions,
  TicTacToe,
  TicTacToeOptions,
} from './types.js';

const WATCH_MS = 250;

/** The game as a library inside a host's own discord.js bot. */
export class Embedded implements TicTacToe {
  readonly #bot: Bot;
  readonly #registry: Registry;
  readonly #announcer: Announcer;
  readonly #link: Link;
  readonly #log: Logger;
  readonly #timer: NodeJS.Timeout;
  readonly #answers = new WeakMap<BaseInteraction, Promise<void>>();
  readonly #closing = new AbortController();
  #closed: Promise<void> | undefined;
  #isRegistrationDue = false;

  constructor(registry: Registry, store: SqlStore, options: TicTacToeOptions) {
    const { command, texts, locales, emoji, turnSeconds, challengeSeconds, client } = options;
    this.#registry = registry;
    this.#log = loggerOf(options.logger);
    this.#announcer = new Announcer(() => this.#bot.service.scheduler, this.#log);
    this.#bot = new Bot({
      registry,
      store,
      log: this.#log,
      connection: () => this.#link.connection(),
      host: hostOf(options, this.#announcer, this.#log),
      wording: { command, texts: rewordingOf(texts), locales },
      defaults: {
        xEmoji: emoji?.X ?? null,
        oEmoji: emoji?.O ?? null,
        ...(turnSeconds && { turnSeconds }),
        ...(challengeSeconds && { challengeSeconds }),
      },
    });
    this.#link = new Link(this.#bot.service.uptime, (interaction) => {
      this.#bot.tasks.run(`answer interaction ${interaction.id}`, this.handleInteraction(interaction));
    });
    if (isClient(client)) this.#link.use(client);
    for (const handler of this.#announcer.jobHandlers()) this.#bot.service.scheduler.register(handler);
    this.#bot.service.scheduler.start();
    this.#timer = setInterval(() => this.#watch(), WATCH_MS).unref();
  }

  get commands(): Definition[] {
    return this.#bot.definitions([ApplicationIntegrationType.GuildInstall]);
  }

  attach(client: DiscordClient, options: { register?: boolean } = {}): void {
    if (!isClient(client)) throw new TypeError('attach takes a discord.js Client.');
    const { register } = checkAttachOptions(options);
    this.#requireOpen();
    this.#link.listenTo(client);
    this.#isRegistrationDue ||= register;
    this.#watch();
  }

  async handleInteraction(interaction: DiscordInteraction): Promise<boolean> {
    if (!isInteraction(interaction)) throw new TypeError('handleInteraction takes a discord.js interaction.');
    if (this.#closed) return false;
    const input = inputOf(interaction);
    const route = input && this.#bot.router.route(input);
    // Even an interaction of the host's shows us its client, which lets the clocks run.
    if (route || !this.#link.host) this.#link.use(interaction.client);
    if (!route || !isAnswerable(interaction)) return false;
    await (this.#answers.get(interaction) ?? this.#answer(interaction, route));
    return true;
  }

  async start(interaction: DiscordInteraction, options: StartOptions = {}): Promise<GameInfo | null> {
    if (!isInteraction(interaction) || !isAnswerable(interaction)) {
      throw new TypeError('start takes a discord.js command or component interaction.');
    }
    const request = checkStartOptions(options);
    this.#requireOpen();
    if (this.#answers.has(interaction)) throw new Error('This interaction has been answered already.');
    this.#link.use(interaction.client);
    let game: GameInfo | null = null;
    await this.#answer(interaction, {
      handler: async (context) => {
        const reply = await this.#registry.startGame(context, request);
        if ('change' in reply) game = infoOf(reply.change.game);
        return reply;
      },
    });
    return game;
  }

  on<Name extends keyof Events>(name: Name, listener: (game: Events[Name]) => unknown): this {
    if (typeof listener !== 'function') throw new TypeError('on takes the name of an event and a function.');
    this.#announcer.listenersOf(name).add(listener);
    // Events may have been waiting in the database for a listener.
    this.#bot.service.scheduler.pollSoon();
    return this;
  }

  off<Name extends keyof Events>(name: Name, listener: (game: Events[Name]) => unknown): this {
    this.#announcer.listenersOf(name).delete(listener);
    return this;
  }

  close(): Promise<void> {
    this.#closed ??= this.#close();
    return this.#closed;
  }

  async #close(): Promise<void> {
    this.#closing.abort();
    clearInterval(this.#timer);
    this.#link.stopListening();
    await this.#bot.close();
    this.#link.host?.api.close();
  }

  #requireOpen(): void {
    if (this.#closed) throw new Error('This instance has been closed. Make a new one with createTicTacToe.');
  }

  #answer(interaction: HostInteraction, route: Route): Promise<void> {
    const answer = this.#bot.router.serve(interactionOf(interaction), route, responseStateOf(interaction)).then(() => {
      // The answer did not go through discord.js, which would otherwise refuse the host a follow-up.
      interaction.replied = true;
    });
    this.#answers.set(interaction, answer);
    return answer;
  }

  #watch(): void {
    const { host } = this.#link;
    host?.watch();
    if (!this.#isRegistrationDue || !host?.isLoggedIn) return;
    this.#isRegistrationDue = false;
    this.#bot.tasks.run('register the commands', this.#register());
  }

  /** Waits out any outage, but not for a client that is gone: that would keep the host's process alive. */
  #register(): Promise<void> {
    const register = async (): Promise<void> => {
      const { api, isLoggedIn } = this.#link.connection();
      if (isLoggedIn) await this.#bot.register(await fetchApplication(api));
      else this.#isRegistrationDue = true;
    };
    return retrying(this.#log, register, Infinity, this.#closing.signal);
  }
}

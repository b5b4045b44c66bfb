import type { BaseInteraction, Client } from 'discord.js';
import { ApplicationIntegrationType } from 'discord-api-types/v10';
import { fetchApplication } from '../discord/application.js';
import { Bot } from '../discord/bot.js';
import type { Registry } from '../discord/command.js';
import type { Definition } from '../discord/definitions.js';
import type { Route } from '../discord/router.js';
import { HostClient } from '../discord/transports/host-client.js';
import {
  type HostInteraction,
  inputOf,
  isAnswerable,
  requestOf,
  stageOf,
} from '../discord/transports/host-interaction.js';
import type { Store } from '../games/store.js';
import { Outage } from '../support/errors.js';
import { type Logger, redacting } from '../support/log.js';
import { retrying } from '../support/retry.js';
import { Announcer } from './announcer.js';
import { hostOf } from './hooks.js';
import { infoOf } from './info.js';
import { checkStartOptions, isClient, rewordingOf } from './options.js';
import type { Events, GameInfo, StartOptions, TicTacToe, TicTacToeOptions } from './types.js';

const WATCH_MS = 250;
const REGISTER_ATTEMPTS = 6;

const QUIET_CONSOLE: Logger = {
  debug: () => undefined,
  info: () => undefined,
  warn: (message) => console.warn(`tictactoe-bot: ${message}`),
  error: (message) => console.error(`tictactoe-bot: ${message}`),
};

/** The bot inside someone else's. */
export class Embedded implements TicTacToe {
  readonly #bot: Bot;
  readonly #registry: Registry;
  readonly #announcer: Announcer;
  readonly #log: Logger;
  readonly #timer: NodeJS.Timeout;
  readonly #answers = new WeakMap<BaseInteraction, Promise<void>>();
  readonly #closing = new AbortController();
  #host: HostClient | undefined;
  #isRegistrationDue = false;
  #isCatchingUp = false;

  constructor(registry: Registry, store: Store, options: TicTacToeOptions) {
    const { command, texts, emoji, turnSeconds, challengeSeconds, client } = options;
    this.#registry = registry;
    this.#log = redacting(options.logger ?? QUIET_CONSOLE);
    this.#announcer = new Announcer(store.games, this.#log);
    this.#bot = new Bot({
      registry,
      store,
      challengeSeconds,
      log: this.#log,
      line: () => this.#line(),
      host: hostOf(options, this.#announcer, this.#log),
      wording: { command, texts: rewordingOf(texts) },
      defaults: { xEmoji: emoji?.X ?? null, oEmoji: emoji?.O ?? null, ...(turnSeconds && { turnSeconds }) },
    });
    if (client) this.#use(client);
    this.#bot.sweeper.start();
    this.#timer = setInterval(() => this.#watch(), WATCH_MS).unref();
  }

  get commands(): Definition[] {
    return this.#bot.definitions([ApplicationIntegrationType.GuildInstall]);
  }

  attach(client: Client, { register = true } = {}): void {
    if (!isClient(client)) throw new TypeError('attach takes a discord.js Client.');
    this.#use(client);
    client.off('interactionCreate', this.#onInteraction).on('interactionCreate', this.#onInteraction);
    this.#isRegistrationDue ||= register;
    this.#watch();
  }

  async handleInteraction(interaction: BaseInteraction): Promise<boolean> {
    this.#use(interaction.client);
    const input = inputOf(interaction);
    const route = input && this.#bot.router.route(input);
    if (!route || !isAnswerable(interaction)) return false;
    await (this.#answers.get(interaction) ?? this.#answer(interaction, route));
    return true;
  }

  async start(interaction: HostInteraction, options: StartOptions = {}): Promise<GameInfo | null> {
    const challenge = checkStartOptions(options);
    if (!isAnswerable(interaction)) throw new TypeError('start takes a command or a click on a component.');
    if (this.#answers.has(interaction)) throw new Error('This interaction has been answered already.');
    this.#use(interaction.client);
    let game: GameInfo | null = null;
    await this.#answer(interaction, {
      handler: async (call) => {
        const reply = await this.#registry.challenge(call, challenge);
        if ('change' in reply) game = infoOf(reply.change.game);
        return reply;
      },
    });
    return game;
  }

  on<Name extends keyof Events>(name: Name, listener: (game: Events[Name]) => unknown): this {
    this.#announcer.listenersOf(name).add(listener);
    return this;
  }

  off<Name extends keyof Events>(name: Name, listener: (game: Events[Name]) => unknown): this {
    this.#announcer.listenersOf(name).delete(listener);
    return this;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    clearInterval(this.#timer);
    this.#host?.client.off('interactionCreate', this.#onInteraction);
    await this.#bot.close(() => this.#announcer.finish());
    await this.#host?.close();
  }

  readonly #onInteraction = (interaction: BaseInteraction): void => {
    this.#bot.venue.tasks.run(`answer interaction ${interaction.id}`, this.handleInteraction(interaction));
  };

  #answer(interaction: HostInteraction, route: Route): Promise<void> {
    const answer = this.#bot.router.serve(requestOf(interaction), route, stageOf(interaction)).then(() => {
      // The answer did not go through discord.js, which would otherwise refuse the host a follow-up.
      interaction.replied = true;
    });
    this.#answers.set(interaction, answer);
    return answer;
  }

  #use(client: Client): void {
    if (this.#host?.client === client) return;
    // A host may throw its client away and make a new one.
    this.#host?.client.off('interactionCreate', this.#onInteraction);
    void this.#host?.close();
    this.#host = new HostClient(client, this.#bot.venue.uptime);
    this.#host.watch();
  }

  #line(): HostClient {
    if (!this.#host) throw new Outage('There is no discord.js client yet.');
    return this.#host;
  }

  #watch(): void {
    this.#host?.watch();
    // Listeners may count on the client, so old endings wait for its login too.
    if (this.#host && !this.#host.client.isReady()) return;
    const { tasks } = this.#bot.venue;
    if (this.#isRegistrationDue) {
      this.#isRegistrationDue = false;
      tasks.run('register the commands', this.#register());
    }
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    // The sweeper reports an outage, once.
    const catchingUp = this.#announcer
      .catchUp()
      .catch((error: unknown) => error instanceof Outage || Promise.reject(error));
    tasks.run('announce earlier endings', catchingUp).then(() => {
      this.#isCatchingUp = false;
    });
  }

  #register(): Promise<void> {
    const register = async (): Promise<void> => this.#bot.register(await fetchApplication(this.#line().api));
    return retrying(this.#log, register, REGISTER_ATTEMPTS, this.#closing.signal);
  }
}

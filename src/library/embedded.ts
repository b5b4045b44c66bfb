import type { BaseInteraction } from 'discord.js';
import { ApplicationIntegrationType } from 'discord-api-types/v10';
import { Bot } from '../discord/bot.js';
import type { Handler, Registry } from '../discord/commands/command.js';
import type { Definition } from '../discord/commands/definitions.js';
import type { RecordsContext } from '../discord/commands/leaderboard-kinds.js';
import { fetchApplication } from '../discord/rest/application.js';
import { requireSupported } from '../discord/transports/host-client.js';
import { isAnswerable, isInteraction } from '../discord/transports/host-interaction.js';
import { isMessage } from '../discord/transports/host-message.js';
import { stopGame } from '../games/resign.js';
import { searchLiveGames } from '../store/games.js';
import type { SqlStore } from '../store/store.js';
import type { Logger } from '../support/log.js';
import { retrying } from '../support/retry.js';
import { Announcer } from './announcer.js';
import {
  checkAttachOptions,
  checkGameFilter,
  checkId,
  checkLeaderboardOptions,
  checkListenerOptions,
  checkStartOptions,
} from './arguments.js';
import { ClientLink } from './client-link.js';
import { Dispatcher } from './dispatcher.js';
import { hostOf } from './hooks.js';
import { infoOf, liveStatusOf, statusOf } from './info.js';
import { KnownCommands } from './known-commands.js';
import { loggerOf } from './logger.js';
import { type CheckedOptions, defaultsOf, isClient, rewordingOf } from './options.js';
import { answerMessage } from './prefix-command.js';
import { forgetPerson, leaderboardOf, statsOf } from './records.js';
import { registerBesideHost } from './registration.js';
import type {
  DiscordClient,
  DiscordInteraction,
  DiscordMessage,
  Events,
  GameFilter,
  GameInfo,
  GameStatus,
  LeaderboardEntry,
  LeaderboardFigures,
  LeaderboardOptions,
  LiveStatus,
  StartOptions,
  Stats,
  TicTacToe,
} from './types.js';

/** How often the host's client is looked at, to learn whether it has logged in or lost its connection. */
const WATCH_MS = 250;

const CLOSED = 'This instance has been closed. Make a new one with createTicTacToe.';

/** The game as a library inside a host's own discord.js bot. `types.ts` describes each public method. */
export class Embedded implements TicTacToe {
  readonly #bot: Bot;
  readonly #registry: Registry;
  readonly #announcer: Announcer;
  readonly #link: ClientLink;
  readonly #knownCommands: KnownCommands;
  readonly #dispatcher: Dispatcher;
  readonly #log: Logger;
  readonly #timer: NodeJS.Timeout;
  readonly #closing = new AbortController();
  #closed: Promise<void> | undefined;
  #hasDatabase = true;
  /** What is to be done about the commands once the client has logged in. */
  #atLogin: 'register' | 'list' | undefined = 'list';

  constructor(registry: Registry, store: SqlStore, options: CheckedOptions) {
    const { command, texts, locales, client } = options;
    const log = loggerOf(options.logger);
    const connection = () => this.#link.connection();
    this.#registry = registry;
    this.#log = log;
    this.#announcer = new Announcer(() => this.#bot.service.scheduler, log);
    this.#bot = new Bot({
      registry,
      store,
      log,
      connection,
      host: hostOf(options, this.#announcer, log),
      wording: { command, texts: rewordingOf(texts), locales },
      defaults: defaultsOf(options),
    });
    const { mentions } = this.#bot.featureParts.languages;
    this.#knownCommands = new KnownCommands({ connection, definitions: () => this.commands, mentions, log });
    this.#dispatcher = new Dispatcher(this.#bot, this.#knownCommands, log);
    this.#link = new ClientLink(this.#bot.service.uptime, (interaction) => {
      this.#bot.tasks.run(`answer interaction ${interaction.id}`, this.#dispatcher.handleBesideHost(interaction));
    });
    if (client) this.#link.use(client);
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
    if (register) this.#atLogin = 'register';
    this.#watch();
  }

  owns(interaction: DiscordInteraction): boolean {
    requireInteraction(interaction, 'owns');
    return !this.#closed && this.#dispatcher.owns(interaction);
  }

  async handleInteraction(interaction: DiscordInteraction): Promise<boolean> {
    requireInteraction(interaction, 'handleInteraction');
    if (this.#closed) return false;
    // Even an interaction of the host's shows us its client, which lets the clocks run.
    if (!this.#link.host || this.#dispatcher.owns(interaction)) this.#link.use(interaction.client);
    return this.#whileOpen(() => this.#dispatcher.handle(interaction));
  }

  async start(from: DiscordInteraction | DiscordMessage, options: StartOptions = {}): Promise<GameInfo | null> {
    const source: unknown = from;
    if (isInteraction(source)) requireSupported(source.client);
    if (!isMessage(source) && !(isInteraction(source) && isAnswerable(source))) {
      throw new TypeError('start takes a discord.js command or component interaction, or a message.');
    }
    const request = checkStartOptions(options);
    this.#requireOpen();
    this.#link.use(source.client);

    let game: GameInfo | null = null;
    const handler: Handler = async (context) => {
      const reply = await this.#registry.startGame(context, request);
      if ('change' in reply) game = infoOf(reply.change.game);
      return reply;
    };
    if (isMessage(source)) {
      this.#knownCommands.refresh(null);
      await this.#whileOpen(() => answerMessage(this.#bot, this.#link.connection().api, this.#log, source, handler));
    } else {
      if (this.#dispatcher.hasAnswered(source)) throw new Error('This interaction has been answered already.');
      await this.#dispatcher.answer(source, { handler });
    }
    return game;
  }

  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown, options = {}): this {
    if (typeof listener !== 'function') throw new TypeError('on takes the name of an event and a function.');
    this.#announcer.add(name, listener, checkListenerOptions(options).retry);
    // Events may have been waiting in the database for a listener.
    this.#bot.service.scheduler.pollSoon();
    return this;
  }

  off<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this {
    this.#announcer.remove(name, listener);
    return this;
  }

  async game(id: string): Promise<GameStatus | null> {
    const game = await this.#whileOpen(() => this.#bot.store.games.get(checkId(id, 'game', 'game')));
    return game ? statusOf(game) : null;
  }

  async games(filter: GameFilter = {}): Promise<LiveStatus[]> {
    const { database } = this.#bot.store;
    return (await this.#whileOpen(() => searchLiveGames(database, checkGameFilter(filter)))).map(liveStatusOf);
  }

  end(id: string): Promise<boolean> {
    return this.#whileOpen(() => stopGame(this.#bot.service, checkId(id, 'end', 'game')));
  }

  stats(guildId: string | null, userId: string): Promise<Stats> {
    return this.#whileOpen(() => {
      if (guildId !== null) checkId(guildId, 'stats', 'server');
      return statsOf(this.#recordsContext(), guildId, checkId(userId, 'stats', 'user'));
    });
  }

  leaderboard<Kind extends keyof LeaderboardFigures>(
    guildId: string,
    options: LeaderboardOptions<Kind> = {},
  ): Promise<LeaderboardEntry<Kind>[]> {
    return this.#whileOpen(() => {
      const query = checkLeaderboardOptions(options, Object.keys(this.#registry.leaderboards));
      return leaderboardOf<Kind>(this.#recordsContext(), checkId(guildId, 'leaderboard', 'server'), query);
    });
  }

  forget(userId: string): Promise<boolean> {
    return this.#whileOpen(() => forgetPerson(this.#recordsContext(), checkId(userId, 'forget', 'user')));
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
    this.#hasDatabase = false;
    this.#link.host?.api.close();
  }

  #requireOpen(): void {
    if (this.#closed) throw new Error(CLOSED);
  }

  /** Does work that `close` waits for. It is still allowed during `close`, because listeners are finishing then. */
  async #whileOpen<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.#hasDatabase) throw new Error(CLOSED);
    const result = work();
    this.#bot.tasks.run('answer the host', Promise.allSettled([result]));
    return result;
  }

  #recordsContext(): RecordsContext {
    const { featureParts, store } = this.#bot;
    return {
      ...featureParts,
      records: store.records,
      registry: this.#registry,
      t: featureParts.languages.translator(),
    };
  }

  #watch(): void {
    const { host } = this.#link;
    host?.watch();
    if (!host?.isLoggedIn) return;
    const task = this.#atLogin;
    this.#atLogin = undefined;
    if (task === 'register') this.#bot.tasks.run('register the commands', this.#register());
    if (task === 'list') this.#knownCommands.read(null);
  }

  /** Waits out any outage, but not for a client that is gone: that would keep the host's process alive. */
  #register(): Promise<void> {
    const register = async (): Promise<void> => {
      const connection = this.#link.connection();
      if (!connection.isLoggedIn) {
        this.#atLogin = 'register';
        return;
      }
      const { installs } = await fetchApplication(connection.api);
      const present = await registerBesideHost(connection, this.#bot.definitions(installs), this.#log);
      this.#knownCommands.learn(present, null);
    };
    return retrying(this.#log, register, Infinity, this.#closing.signal);
  }
}

function requireInteraction(value: unknown, method: string): asserts value is BaseInteraction {
  if (!isInteraction(value)) throw new TypeError(`${method} takes a discord.js interaction.`);
  requireSupported(value.client);
}

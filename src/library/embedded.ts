import type { BaseInteraction } from 'discord.js';
import { ApplicationIntegrationType } from 'discord-api-types/v10';
import { ban, unban } from '../bans/feature.js';
import { createApp } from '../discord/app.js';
import type { App, Handler, Registry } from '../discord/feature.js';
import { forgetPerson, forgetServer } from '../discord/forget.js';
import { Router } from '../discord/interactions/router.js';
import { leaderboardsOf } from '../discord/leaderboards.js';
import { type Definition, definitionsOf, registerCommands } from '../discord/registration.js';
import { type Application, fetchApplication } from '../discord/rest/application.js';
import { stopGame } from '../games/play.js';
import { exportOf, type UserExport } from '../history/export.js';
import type { Wording } from '../language/languages.js';
import type { Database } from '../store/database.js';
import { searchLiveGames } from '../store/games.js';
import { retrying } from '../support/tasks.js';
import { ClientLink, type HostClient, requireSupported } from './client-link.js';
import { Dispatcher, KnownCommands } from './dispatcher.js';
import { Announcer, hooksOf, infoOf, liveStatusOf, statusOf } from './events.js';
import { isAnswerable, isInteraction } from './host-interaction.js';
import {
  type CheckedOptions,
  checkAttachOptions,
  checkGameFilter,
  checkHistoryOptions,
  checkId,
  checkLeaderboardOptions,
  checkListenerOptions,
  checkStartOptions,
  isClient,
  loggerOf,
  rewordingOf,
} from './options.js';
import { answerMessage, isMessage } from './prefix-command.js';
import { historyOf, leaderboardOf, statsOf } from './records.js';
import type {
  DiscordClient,
  DiscordInteraction,
  DiscordMessage,
  Events,
  GameFilter,
  GameInfo,
  GameStatus,
  HistoryEntry,
  HistoryOptions,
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
  readonly #app: App;
  readonly #router: Router;
  readonly #wording: Wording;
  readonly #announcer: Announcer;
  readonly #link: ClientLink;
  readonly #knownCommands: KnownCommands;
  readonly #dispatcher: Dispatcher;

  readonly #timer: NodeJS.Timeout;
  readonly #closing = new AbortController();
  #closed: Promise<void> | undefined;
  #hasDatabase = true;
  /** What is to be done about the commands once the client has logged in. */
  #atLogin: 'register' | 'list' | undefined = 'list';

  constructor(registry: Registry, database: Database, options: CheckedOptions) {
    const { command, texts, locales, client, defaults } = options;
    const log = loggerOf(options.logger);
    const connection = () => this.#link.connection();
    this.#wording = { command, texts: rewordingOf(texts), locales };
    this.#announcer = new Announcer(registry, () => this.#app.scheduler, log);
    const hooks = hooksOf(options, this.#announcer, log);
    this.#app = createApp({ registry, database, log, connection, hooks, defaults, wording: this.#wording });
    this.#router = new Router(this.#app);

    const { mentions } = this.#app.languages;
    this.#knownCommands = new KnownCommands({ connection, definitions: () => this.commands, mentions, log });
    this.#dispatcher = new Dispatcher(this.#router, this.#knownCommands, log);
    this.#link = new ClientLink(this.#app.uptime, (interaction) => {
      this.#app.tasks.run(`answer interaction ${interaction.id}`, this.#dispatcher.handleBesideHost(interaction));
    });
    if (client) this.#link.use(client);
    for (const handler of this.#announcer.jobHandlers()) this.#app.scheduler.register(handler);
    this.#app.scheduler.start();
    this.#timer = setInterval(() => this.#watch(), WATCH_MS).unref();
  }

  get commands(): Definition[] {
    return definitionsOf(this.#app.registry, this.#wording, [ApplicationIntegrationType.GuildInstall]);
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
      const reply = await context.registry.startGame(context, request);
      if ('change' in reply) game = infoOf(reply.change.game);
      return reply;
    };
    if (isMessage(source)) {
      this.#knownCommands.refresh(null);
      await this.#whileOpen(() => answerMessage(this.#app, this.#router, source, handler));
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
    this.#app.scheduler.pollSoon();
    return this;
  }

  off<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): this {
    this.#announcer.remove(name, listener);
    return this;
  }

  async game(id: string): Promise<GameStatus | null> {
    const game = await this.#whileOpen(() => this.#app.store.games.get(checkId(id, 'game', 'game')));
    return game ? statusOf(game) : null;
  }

  async games(filter: GameFilter = {}): Promise<LiveStatus[]> {
    const { database } = this.#app;
    return (await this.#whileOpen(() => searchLiveGames(database, checkGameFilter(filter)))).map(liveStatusOf);
  }

  end(id: string): Promise<boolean> {
    return this.#whileOpen(() => stopGame(this.#app, checkId(id, 'end', 'game')));
  }

  stats(guildId: string | null, userId: string): Promise<Stats> {
    return this.#whileOpen(() => {
      if (guildId !== null) checkId(guildId, 'stats', 'server');
      return statsOf(this.#app, guildId, checkId(userId, 'stats', 'user'));
    });
  }

  leaderboard<Kind extends keyof LeaderboardFigures>(
    guildId: string,
    options: LeaderboardOptions<Kind> = {},
  ): Promise<LeaderboardEntry<Kind>[]> {
    return this.#whileOpen(() => {
      const query = checkLeaderboardOptions(options, Object.keys(leaderboardsOf(this.#app.registry)));
      return leaderboardOf<Kind>(this.#app, checkId(guildId, 'leaderboard', 'server'), query);
    });
  }

  history(guildId: string | null, userId: string, options: HistoryOptions = {}): Promise<HistoryEntry[]> {
    return this.#whileOpen(() => {
      if (guildId !== null) checkId(guildId, 'history', 'server');
      checkId(userId, 'history', 'user');
      return historyOf(this.#app, { guildId, userId, ...checkHistoryOptions(options) });
    });
  }

  exportUser(userId: string): Promise<UserExport> {
    return this.#whileOpen(() => exportOf(this.#app, checkId(userId, 'exportUser', 'user')));
  }

  ban(guildId: string, userId: string): Promise<boolean> {
    return this.#whileOpen(() => ban(this.#app, checkId(guildId, 'ban', 'server'), checkId(userId, 'ban', 'user')));
  }

  unban(guildId: string, userId: string): Promise<boolean> {
    return this.#whileOpen(() =>
      unban(this.#app, checkId(guildId, 'unban', 'server'), checkId(userId, 'unban', 'user')),
    );
  }

  forget(userId: string): Promise<boolean> {
    return this.#whileOpen(() => forgetPerson(this.#app, checkId(userId, 'forget', 'user')));
  }

  forgetServer(guildId: string): Promise<void> {
    return this.#whileOpen(() => forgetServer(this.#app, checkId(guildId, 'forgetServer', 'server')));
  }

  close(): Promise<void> {
    this.#closed ??= this.#close();
    return this.#closed;
  }

  async #close(): Promise<void> {
    this.#closing.abort();
    clearInterval(this.#timer);
    this.#link.stopListening();
    await this.#app.close();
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
    this.#app.tasks.run('answer the host', Promise.allSettled([result]));
    return result;
  }

  #watch(): void {
    const { host } = this.#link;
    host?.watch();
    if (!host?.isLoggedIn) return;
    const task = this.#atLogin;
    this.#atLogin = undefined;
    if (task === 'register') this.#app.tasks.run('register the commands', this.#register());
    if (task !== 'list') return;
    this.#knownCommands.read(null);
    // The game can be played without this, so a failure only leaves the link out of the help.
    this.#readApplication(host).catch(() => undefined);
  }

  /** Waits out any outage, but not for a client that is gone: that would keep the host's process alive. */
  #register(): Promise<void> {
    const { registry, log } = this.#app;
    const register = async (): Promise<void> => {
      const connection = this.#link.connection();
      if (!connection.isLoggedIn) {
        this.#atLogin = 'register';
        return;
      }
      const { installs } = await this.#readApplication(connection);
      const wanted = definitionsOf(registry, this.#wording, installs);
      const { present, written, taken, removed } = await registerCommands(connection, wanted);
      for (const name of taken) {
        log.warn(
          `Your bot has a /${name} of its own, so the game's is not registered. To have both, give the game ` +
            "another name, as in createTicTacToe({ command: 'ttt' }). To keep only yours, attach with { register: false }.",
        );
      }
      for (const name of written) log.info(`Registered the command ${name}.`);
      for (const name of removed) log.info(`Removed the command ${name}, which has another name now.`);
      this.#knownCommands.learn(present, null);
    };
    return retrying(log, register, Infinity, this.#closing.signal);
  }

  async #readApplication(host: HostClient): Promise<Application> {
    const application = await fetchApplication(host.api);
    host.privacyPolicyUrl = application.privacyPolicyUrl;
    return application;
  }
}

function requireInteraction(value: unknown, method: string): asserts value is BaseInteraction {
  if (!isInteraction(value)) throw new TypeError(`${method} takes a discord.js interaction.`);
  requireSupported(value.client);
}

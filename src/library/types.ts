// The public surface. Whatever is here must keep working in every later release.
import type { RESTPostAPIApplicationCommandsJSONBody } from 'discord-api-types/v10';
import type { EndReason, Json } from '../games/game.js';
import type { Level } from '../opponents/levels.js';
import type { Cell, Mark } from '../rules/board.js';
import type { Variant } from '../rules/variants.js';
import type { Logger } from '../support/log.js';
import type { TournamentEndInfo } from '../tournaments/event.js';

// The host's objects are named by their shape. TypeScript takes each copy of a discord.js class for a different type,
// and even one installation has two: for `import` and for `require`.

/** A discord.js `Client`. */
export interface DiscordClient {
  login(token?: string): Promise<string>;
  isReady(): boolean;
}

/** Any discord.js interaction. */
export interface DiscordInteraction {
  readonly id: string;
  isMessageComponent(): boolean;
}

export interface GameInfo {
  /** The id of the interaction that created the game. */
  id: string;
  /** `null` in a DM. */
  guildId: string | null;
  channelId: string;
  variant: Variant;
  /** The bot's level, or `null` between people. */
  difficulty: Level | null;
  /** User ids. `null` is the bot, or the free seat of an open invitation. */
  players: Record<Mark, string | null>;
  /** Cells, numbered row by row from 0. X made the first move. */
  moves: Cell[];
  rematchOf: string | null;
  /** What was given to `start`, or `null`. A rematch inherits it. */
  data: Json;
}

export interface MoveInfo extends GameInfo {
  mark: Mark;
  cell: Cell;
}

export interface EndInfo extends GameInfo {
  reason: EndReason;
  /** `null` for a draw, and for a game that was aborted or stopped. */
  winner: Mark | null;
  /** Whether the player took a hint. */
  hinted: boolean;
}

export interface SeatRequest {
  userId: string;
  /** `join` is for all the games of a tournament. `game` is then an open challenge with the tournament's id. */
  reason: 'start' | 'accept' | 'rematch' | 'join';
  game: GameInfo;
}

export interface Events {
  start: GameInfo;
  move: MoveInfo;
  /** Comes at least once for each game that started: after a crash it may come again, with the same id. */
  end: EndInfo;
  /** Comes at least once for each tournament that started, like `end`. */
  tournamentEnd: TournamentEndInfo;
}

export type TextName = 'invitation' | 'turn' | 'win' | 'draw' | 'timeout';

/** A hook returns a text to show, or nothing. */
// biome-ignore lint/suspicious/noConfusingVoidType: a hook that only sometimes speaks need not return anything
type HookMessage = string | null | undefined | void;

export interface TicTacToeOptions {
  /** A SQLite file, `:memory:` or a `postgres://` URL. Default: `data/tictactoe.db`. */
  database?: string;
  /** For a host with its own router: lets the clocks run from login, not only from the first interaction. */
  client?: DiscordClient;
  /** The slash command's name. Default: `tictactoe`. */
  command?: string;
  /** The time for a move where a server has set none. Default: 300. */
  turnSeconds?: number;
  /** The time to accept a challenge. Default: 120. */
  challengeSeconds?: number;
  /** The marks on the buttons where a server has set none. */
  emoji?: Partial<Record<Mark, string>>;
  /** Replaces these texts, in every language. */
  texts?: Partial<Record<TextName, string>>;
  /**
   * Any text, by language and key: `{ 'sv-SE': { 'button.resign': 'Ge upp' } }`. The keys are those of
   * `locales/en.json`. A text with a `{count}` may have plural forms: `{ one: '…', other: '…' }`.
   */
  locales?: Record<string, Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>>;
  /** Default: warnings and errors go to the console. */
  logger?: Logger;
  /** Runs before anyone takes a seat, and has 1.5 s. A string refuses the seat, and is shown to them privately. */
  beforeSeat?: (seat: SeatRequest) => HookMessage | Promise<HookMessage>;
  /** A line to add to an invitation. It may be asked for more than once. */
  invitationLine?: (game: GameInfo) => HookMessage;
  /** A line to add to the final board. It may be asked for more than once. */
  finalLine?: (game: EndInfo) => HookMessage;
}

/** `null` counts as left out, so the results of `interaction.options.get…` can be passed as they are. */
export interface StartOptions {
  /** A discord.js `User`. Default: the bot. */
  opponent?: { id: string; bot?: boolean } | null;
  /** Lets anyone accept. */
  open?: boolean | null;
  variant?: Variant | null;
  difficulty?: Level | null;
  first?: 'me' | 'opponent' | 'random' | null;
  rated?: boolean | null;
  /** Up to 2,000 characters of JSON, stored with the game. */
  data?: Json;
}

export interface TicTacToe {
  /** The commands to register, for a host that does so itself. */
  readonly commands: RESTPostAPIApplicationCommandsJSONBody[];
  /** Answers our interactions on this client, and registers our commands beside its own. */
  attach(client: DiscordClient, options?: { register?: boolean }): void;
  /** Answers the interaction if it is ours, and resolves to whether it was. After `close`, none is. */
  handleInteraction(interaction: DiscordInteraction): Promise<boolean>;
  /** Answers the host's own command or click with a game or an invitation. `null` if the person was privately refused. */
  start(interaction: DiscordInteraction, options?: StartOptions): Promise<GameInfo | null>;
  on<Name extends keyof Events>(name: Name, listener: (game: Events[Name]) => unknown): this;
  off<Name extends keyof Events>(name: Name, listener: (game: Events[Name]) => unknown): this;
  /** Finishes the answers in flight and closes the database. Games go on after the next start. */
  close(): Promise<void>;
}

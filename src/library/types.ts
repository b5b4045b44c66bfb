// The public surface. Whatever is here must keep working in every later release.

import type { RESTPostAPIApplicationCommandsJSONBody } from 'discord-api-types/v10';
import type { CloseReason, EndReason, Json } from '../games/game.js';
import type { Pace, Style } from '../games/settings.js';
import type { UserExport } from '../history/export.js';
import type { Level } from '../opponents/levels.js';
import type { PuzzleSolvedInfo } from '../puzzles/solving.js';
import type { Cell, Mark } from '../rules/board.js';
import type { Variant } from '../rules/variants.js';
import type { Logger } from '../support/errors.js';
import type { TournamentEndInfo } from '../tournaments/change.js';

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

/** A discord.js `Message`. */
export interface DiscordMessage {
  readonly id: string;
  readonly author: { readonly id: string };
  inGuild(): boolean;
}

/** `Data` is the type of what the host gives to `start`. */
export interface GameInfo<Data = Json> {
  /** The id of the interaction or message that created the game. */
  id: string;
  /** `null` in a DM. */
  guildId: string | null;
  channelId: string;
  variant: Variant;
  pace: Pace;
  /** The bot's level, or `null` between people. */
  difficulty: Level | null;
  /** User ids. `null` is the bot, or the free seat of an open invitation. */
  players: Record<Mark, string | null>;
  /** Cells, numbered row by row from 0. X made the first move. */
  moves: Cell[];
  rematchOf: string | null;
  /** What was given to `start`, or `null`. A rematch inherits it. */
  data: Data | null;
}

export interface MoveInfo<Data = Json> extends GameInfo<Data> {
  mark: Mark;
  cell: Cell;
}

export interface EndInfo<Data = Json> extends GameInfo<Data> {
  reason: EndReason;
  /** `null` for a draw, and for a game that was aborted or stopped. */
  winner: Mark | null;
  /** Whether the player took a hint. */
  hinted: boolean;
}

export interface LiveStatus<Data = Json> extends GameInfo<Data> {
  state: 'invited' | 'playing';
  /** When the time to move or to accept runs out, in milliseconds since 1970. Downtime puts that off. */
  deadline: number;
  /** The board's message, once it has been posted. */
  messageId: string | null;
}

/** A game as it stands. `closed` is an invitation that came to nothing. */
export type GameStatus<Data = Json> =
  | LiveStatus<Data>
  | (EndInfo<Data> & { state: 'ended'; messageId: string | null })
  | (GameInfo<Data> & { state: 'closed'; reason: CloseReason; messageId: string | null });

export interface GameFilter {
  /** `null` means DMs. */
  guildId?: string | null;
  channelId?: string;
  userId?: string;
}

export interface Results {
  wins: number;
  draws: number;
  losses: number;
}

export interface RatingInfo {
  rating: number;
  /** The rating is still uncertain, and the commands show it with a question mark. */
  isProvisional: boolean;
  /** Rated games. */
  games: number;
}

export interface VariantStats {
  people: Results;
  /** A game that was won with a hint is not counted. */
  bot: Results;
  /** The highest level of the bot that was beaten without a hint. */
  highestBeaten: Level | null;
  rating: (RatingInfo & { rank: number | null }) | null;
}

/** A person's figures in one server. `people`, `bot` and `highestBeaten` cover all variants. */
export interface Stats extends Omit<VariantStats, 'rating'> {
  userId: string;
  /** The display name that the bot last saw, not escaped. */
  name: string | null;
  /** Wins in a row against people. */
  streak: number;
  bestStreak: number;
  /** The variants that the person has played. */
  variants: Partial<Record<Variant, VariantStats>>;
  /** Daily puzzles, which count in all servers alike. `streak` and `best` are days solved in a row. */
  puzzle: { streak: number; best: number; solved: number };
  /** The tournaments that the person has won in this server. */
  titles: number;
}

/** What an entry of each kind of leaderboard is ranked by. */
export interface LeaderboardFigures {
  rating: RatingInfo;
  month: { points: number };
  puzzle: { streak: number };
}

export type LeaderboardEntry<Kind extends keyof LeaderboardFigures = keyof LeaderboardFigures> = {
  userId: string;
  /** The display name that the bot last saw, not escaped. */
  name: string | null;
  /** People who are level share a rank. `null` is for a rating that has no rank yet. */
  rank: number | null;
} & LeaderboardFigures[Kind];

export interface LeaderboardOptions<Kind extends keyof LeaderboardFigures = keyof LeaderboardFigures> {
  /** Default: `rating`. */
  kind?: Kind | null;
  /** For `rating`. Default: the server's own default. */
  variant?: Variant | null;
  /** 1 to 100. Default: 10. */
  limit?: number | null;
  offset?: number | null;
}

/** A finished game, with what it meant for the person whose history this is. */
export interface HistoryEntry<Data = Json> extends EndInfo<Data> {
  /** In milliseconds since 1970. */
  endedAt: number;
  /** Only its player could see the board, so show the game to nobody else. */
  isPrivate: boolean;
  /** `null` is the bot, and `'0'` someone who has been forgotten. */
  opponentId: string | null;
  /** `null` for a game that was aborted or stopped. */
  result: 'win' | 'draw' | 'loss' | null;
  /** The person's rating in the game's variant, or `null` if the game did not change it. */
  rating: { before: number; after: number; isProvisional: boolean } | null;
}

export interface HistoryOptions {
  /** 1 to 100. Default: 10. */
  limit?: number | null;
  offset?: number | null;
  /** Lists only games that are older than this entry. Unlike `offset`, it is as quick on the last page as on the first. */
  before?: Pick<HistoryEntry, 'id' | 'endedAt'> | null;
  /** Leaves out the games that were played privately. Default: `false`. */
  publicOnly?: boolean | null;
}

export interface SeatRequest<Data = Json> {
  userId: string;
  /** `join` is for all the games of a tournament. `game` is then an open challenge with the tournament's id. */
  reason: 'start' | 'accept' | 'rematch' | 'join';
  game: GameInfo<Data>;
}

export interface Events<Data = Json> {
  start: GameInfo<Data>;
  move: MoveInfo<Data>;
  /** Comes at least once for each game that started: after a crash it may come again, with the same id. */
  end: EndInfo<Data>;
  /** Comes at least once for each person and day, like `end`. */
  puzzleSolved: PuzzleSolvedInfo;
  /** Comes at least once for each tournament that started, like `end`. */
  tournamentEnd: TournamentEndInfo;
}

export type TextName = 'invitation' | 'turn' | 'win' | 'draw' | 'timeout';

/** A hook returns a text to show, or nothing. */
// biome-ignore lint/suspicious/noConfusingVoidType: a hook that only sometimes speaks need not return anything
type HookMessage = string | null | undefined | void;

export interface TicTacToeOptions<Data = Json> {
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
  /** In a slow game, the time for a move and to accept. Default: 86400. */
  slowTurnSeconds?: number;
  /** The language of boards where a server has set none, such as `de`. Default: the server's language in Discord. */
  language?: string;
  /** The colour of the cards where a server has set none, as `'#ff8800'` or `0xff8800`. */
  color?: string | number;
  /** The bot's level where neither the player nor the server has chosen. Default: `random`. */
  difficulty?: Level;
  /** The variant where neither the player nor the server has chosen. Default: `classic`. */
  variant?: Variant;
  /** The board's style where neither the player nor the server has chosen. Default: `text`. */
  style?: Style;
  /** How many games a channel holds where a server has set no number. Default: 1. */
  gamesPerChannel?: number;
  /** Whether turns ping, where a server has not chosen. Default: `true`. */
  pings?: boolean;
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
  beforeSeat?: (seat: SeatRequest<Data>) => HookMessage | Promise<HookMessage>;
  /** A line to add to an invitation. It may be asked for more than once. */
  invitationLine?: (game: GameInfo<Data>) => HookMessage;
  /** A line to add to the final board. It may be asked for more than once. */
  finalLine?: (game: EndInfo<Data>) => HookMessage;
}

/** `null` counts as left out, so the results of `interaction.options.get…` can be passed as they are. */
export interface StartOptions<Data = Json> {
  /** A discord.js `User` or `GuildMember`. Default: the bot. */
  opponent?: { id: string; bot?: boolean } | null;
  /** Lets anyone accept. */
  open?: boolean | null;
  variant?: Variant | null;
  difficulty?: Level | null;
  first?: 'me' | 'opponent' | 'random' | null;
  pace?: Pace | null;
  /** It is remembered as the person's own choice. */
  style?: Style | null;
  rated?: boolean | null;
  /** Up to 2,000 characters of JSON, stored with the game. */
  data?: Data | null;
}

export interface TicTacToe<Data = Json> {
  /** The commands to register, for a host that does so itself. */
  readonly commands: RESTPostAPIApplicationCommandsJSONBody[];
  /** Answers our interactions on this client, and registers our commands beside its own. */
  attach(client: DiscordClient, options?: { register?: boolean }): void;
  /** Whether the interaction is the game's, so that the host's own listener can leave it alone. After `close`, none is. */
  owns(interaction: DiscordInteraction): boolean;
  /** Answers the interaction if it is ours, and resolves to whether it was. After `close`, none is. */
  handleInteraction(interaction: DiscordInteraction): Promise<boolean>;
  /** Answers the host's own command, click or message with a game or an invitation. `null` if the person was refused. */
  start(from: DiscordInteraction | DiscordMessage, options?: StartOptions<Data>): Promise<GameInfo<Data> | null>;
  /** With `retry`, a listener of a stored event that throws is called again later, until it succeeds. */
  on<Name extends keyof Events>(
    name: Name,
    listener: (event: Events<Data>[Name]) => unknown,
    options?: { retry?: boolean },
  ): this;
  off<Name extends keyof Events>(name: Name, listener: (event: Events<Data>[Name]) => unknown): this;
  /** A live or finished game, or `null`. */
  game(id: string): Promise<GameStatus<Data> | null>;
  /** The games and invitations that are live, oldest first. */
  games(filter?: GameFilter): Promise<LiveStatus<Data>[]>;
  /** Stops a game with no result, or cancels an invitation. Resolves to whether it was live. */
  end(id: string): Promise<boolean>;
  /** A person's figures in a server, or with `null` in DMs. */
  stats(guildId: string | null, userId: string): Promise<Stats>;
  /** A page of a server's leaderboard, best first. */
  leaderboard<Kind extends keyof LeaderboardFigures = 'rating'>(
    guildId: string,
    options?: LeaderboardOptions<Kind>,
  ): Promise<LeaderboardEntry<Kind>[]>;
  /** A page of a person's finished games in a server, or with `null` in DMs, newest first. */
  history(guildId: string | null, userId: string, options?: HistoryOptions): Promise<HistoryEntry<Data>[]>;
  /** All that is kept about a person, in every server and DM. It holds no `data` of yours. */
  exportUser(userId: string): Promise<UserExport>;
  /** Shuts a person out of the game in a server, and stops their games there. Resolves to `false` if they were banned already. */
  ban(guildId: string, userId: string): Promise<boolean>;
  /** Lets them back in, with their records. Resolves to `false` if they were not banned. */
  unban(guildId: string, userId: string): Promise<boolean>;
  /** Erases a person everywhere. Resolves to `false`, and erases nothing, while they have a seat in a live game. */
  forget(userId: string): Promise<boolean>;
  /** Stops all play in a server, and erases all that is kept about it. Its members' data elsewhere stays. */
  forgetServer(guildId: string): Promise<void>;
  /** Finishes the answers in flight and closes the database. Games go on after the next start. */
  close(): Promise<void>;
}

import { ApplicationIntegrationType } from 'discord-api-types/v10';
import { registry } from '../commands/index.js';
import { definitionsOf } from './discord/registration.js';
import type { Json } from './games/game.js';
import { Embedded } from './library/embedded.js';
import { checkCommandOptions, checkOptions, loggerOf } from './library/options.js';
import type { TicTacToe, TicTacToeOptions } from './library/types.js';
import { DEFAULT_DATABASE } from './store/database.js';
import { openDatabase } from './store/open.js';
import { SetupError } from './support/errors.js';

export type { UserExport } from './history/export.js';
export type {
  EndInfo,
  GameFilter,
  GameInfo,
  GameStatus,
  HistoryEntry,
  HistoryOptions,
  LeaderboardEntry,
  LeaderboardOptions,
  LiveStatus,
  MoveInfo,
  SeatRequest,
  StartOptions,
  Stats,
  TicTacToe,
  TicTacToeOptions,
} from './library/types.js';
export type { PuzzleSolvedInfo } from './puzzles/solving.js';
export type { TournamentEndInfo, TournamentStanding } from './tournaments/change.js';

/**
 * Opens the database and makes a game of tic-tac-toe for an existing discord.js bot. `Data` is the type of what the
 * host gives to `start`, and gets back in hooks and events.
 */
export async function createTicTacToe<Data = Json>(options: TicTacToeOptions<Data> = {}): Promise<TicTacToe<Data>> {
  const checked = checkOptions(options);
  const database = await openDatabase(checked.database ?? DEFAULT_DATABASE, loggerOf(checked.logger)).catch(
    blameOption,
  );
  // The game only stores `data` and hands it back, so it has whichever type the host gave it.
  return new Embedded(registry, database, checked) as TicTacToe as TicTacToe<Data>;
}

/** The game's commands for a deploy script. It opens no database. Give it the same options as `createTicTacToe`. */
export function commandsFor(options: Pick<TicTacToeOptions, 'command' | 'locales'> = {}): TicTacToe['commands'] {
  return definitionsOf(registry, checkCommandOptions(options), [ApplicationIntegrationType.GuildInstall]);
}

/** The store's messages name the program's setting, which a host does not have. */
function blameOption(error: unknown): never {
  throw error instanceof SetupError ? new SetupError(error.message.replaceAll('DATABASE_URL', '`database`')) : error;
}

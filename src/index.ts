import { registry } from '../commands/index.js';
import { Embedded } from './library/embedded.js';
import { loggerOf } from './library/logger.js';
import { checkOptions } from './library/options.js';
import type { TicTacToe, TicTacToeOptions } from './library/types.js';
import { DEFAULT_DATABASE, openDatabase } from './store/open.js';
import { storeOn } from './store/store.js';
import { SetupError } from './support/errors.js';

export type {
  EndInfo,
  GameInfo,
  MoveInfo,
  SeatRequest,
  StartOptions,
  TicTacToe,
  TicTacToeOptions,
} from './library/types.js';
export type { TournamentEndInfo, TournamentStanding } from './tournaments/event.js';

/** Opens the database and makes a game of tic-tac-toe for an existing discord.js bot. */
export async function createTicTacToe(options: TicTacToeOptions = {}): Promise<TicTacToe> {
  const checked = checkOptions(options);
  const database = await openDatabase(checked.database ?? DEFAULT_DATABASE, loggerOf(checked.logger)).catch(
    blameOption,
  );
  return new Embedded(registry, storeOn(database), checked);
}

/** The store's messages name the program's setting, which a host does not have. */
function blameOption(error: unknown): never {
  throw error instanceof SetupError ? new SetupError(error.message.replaceAll('DATABASE_URL', '`database`')) : error;
}

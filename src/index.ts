import { registry } from '../commands/index.js';
import { Embedded } from './library/embedded.js';
import { checkOptions } from './library/options.js';
import type { TicTacToe, TicTacToeOptions } from './library/types.js';
import { DEFAULT_DATABASE, openDatabase, storeOn } from './store/open.js';

export type {
  EndInfo,
  GameInfo,
  MoveInfo,
  SeatRequest,
  StartOptions,
  TicTacToe,
  TicTacToeOptions,
} from './library/types.js';

/** Opens the database and makes a game of tic-tac-toe for an existing discord.js bot. */
export async function createTicTacToe(options: TicTacToeOptions = {}): Promise<TicTacToe> {
  const checked = checkOptions(options);
  return new Embedded(registry, storeOn(await openDatabase(checked.database ?? DEFAULT_DATABASE)), checked);
}

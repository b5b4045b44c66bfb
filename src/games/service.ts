import type { EnginePool } from '../opponents/engine-pool.js';
import type { Random } from '../opponents/random.js';
import type { Uptime } from '../scheduler/uptime.js';
import type { Tasks } from '../support/tasks.js';
import type { Clock } from '../support/time.js';
import type { Address, Game, Token } from './game.js';
import type { Host } from './host.js';
import type { ServerSettings } from './server-settings.js';
import type { Store } from './store.js';

/** The boards that players see, for the times when no click is there to be answered. */
export interface Boards {
  /** Whether the board shows the game as it stands. */
  look(game: Game): Promise<'current' | 'stale' | 'unknown'>;
  /** The board that the answer with this token posted. */
  find(game: Game, token: Token): Promise<{ readonly messageId: string } | 'missing' | 'unknown'>;
  /** Resolves to whether the board could be edited. */
  draw(game: Game): Promise<boolean>;
  /** Turns an earlier copy into a pointer to the game's board. */
  retire(game: Game, earlier: Address): Promise<void>;
  /** Whether we can reach the place where boards are at all. */
  isReachable(): Promise<boolean>;
}

/** All that games need from the world around them. */
export interface GameService {
  readonly store: Store;
  readonly boards: Boards;
  readonly host: Host;
  readonly settings: ServerSettings;
  readonly challengeSeconds: number;
  readonly engine: EnginePool;
  readonly uptime: Uptime;
  readonly tasks: Tasks;
  readonly random: Random;
  readonly now: Clock;
}

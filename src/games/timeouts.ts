// A game's clock. It counts the reminders that fall due, and ends the game when its time has run out.
//
// Nobody may lose on time against a move that they were never shown. A
// successful answer to a click is not recorded, since that would cost every click a second write, so after a crash
// only the message itself can say whether the last move is on it. That is why a timeout begins by reading the message.

import { GAME_CLOCK, type JobHandler, type JobResult } from '../scheduler/jobs.js';
import { type Game, type LiveGame, turnOf } from './game.js';
import { calledOff, deadlineWithGrace, ended, forfeited } from './lifecycle.js';
import { countDueReminders, dueTimeOf } from './reminders.js';
import { save } from './save.js';
import type { GameService } from './service.js';

/** After this many tries to reach a game's message, over about ten minutes, the game ends without a result. */
const MAX_BOARD_ATTEMPTS = 10;

/** `Infinity` while the game's players cannot reach the bot. */
const effectiveDeadline = ({ uptime }: Pick<GameService, 'uptime'>, game: LiveGame): number =>
  deadlineWithGrace(game, uptime.upSince(game.guildId), uptime.longOutageEndedAt(game.guildId));

/** The game as screens show it. After downtime a player has longer than the stored deadline. */
export function withGrace(service: Pick<GameService, 'uptime'>, game: LiveGame): LiveGame {
  const deadline = effectiveDeadline(service, game);
  return deadline > game.deadline && deadline < Infinity ? { ...game, deadline } : game;
}

const isOverdue = (service: GameService, game: LiveGame): boolean =>
  service.clock.now() >= game.deadline && service.clock.now() >= effectiveDeadline(service, game);

/** The scheduler runs this for each live game whose deadline, or next reminder, has come. */
export const gameClock = (service: GameService): JobHandler<LiveGame> => ({
  kind: GAME_CLOCK,
  // A game that was given up would hold its channel for ever.
  isEssential: true,
  async run({ payload: game, attempts }): Promise<JobResult> {
    if (!isOverdue(service, game)) return countRemindersOrWait(service, game);
    const result = await timeOut(service, game);
    return result === 'retry' && attempts >= MAX_BOARD_ATTEMPTS ? abort(service, game) : result;
  },
});

/** When a higher count of reminders is saved, the outbox's `planPings` stores the job that pings the player. */
async function countRemindersOrWait(service: GameService, game: LiveGame): Promise<JobResult> {
  const now = service.clock.now();
  const remindersDue = countDueReminders(game, now);
  if (remindersDue > (game.remindersDue ?? 0)) {
    await save(service, game, { ...game, remindersDue });
    return 'done';
  }
  const runAt = dueTimeOf(game) > now ? dueTimeOf(game) : effectiveDeadline(service, game);
  return runAt === Infinity ? 'retry' : { runAt };
}

/** Applies the same rule to a click that comes before the scheduler does. Resolves to the game as it then stands. */
export async function endIfOverdue(service: GameService, game: LiveGame): Promise<Game> {
  if (!isOverdue(service, game)) return game;
  await timeOut(service, game);
  return (await service.store.games.get(game.id)) ?? game;
}

/**
 * No actor is answered here, so saving an ended game also stores the `sync` job that closes its board. A save fails if a
 * move got in first. That move stands and has set a new deadline, so the work is done.
 */
async function timeOut(service: GameService, game: LiveGame): Promise<'done' | 'retry'> {
  const { boards, clock } = service;
  // The outbox is still at work on the game's first message, and will start the clock anew.
  if (game.message.id === null && game.isUnshown) return 'retry';
  if (game.state === 'invited') {
    await save(service, game, ended(game, 'lapsed', null, clock.now()));
    return 'done';
  }

  const board = await boards.check(game);
  // An outage may have begun while the read was waiting.
  if (board === 'retry' || !isOverdue(service, game)) return 'retry';
  // A feature can have its game played again, so nobody loses it on a board that has been deleted. An edit tells
  // that apart from a board that the bot may not read.
  if (board === 'unreadable' && game.arrangement && !game.isUnshown) {
    const edited = await boards.redraw(game);
    if (edited !== 'done') return edited === 'retry' ? edited : abort(service, game);
  }
  // A board that can never be read is taken to show the last move, unless it is known not to.
  if (board === 'current' || (board === 'unreadable' && !game.isUnshown)) {
    await save(service, game, forfeited(game, turnOf(game), 'timeout', clock.now()));
    return 'done';
  }
  if (!game.isUnshown) {
    // This is stored first, so that it is still known if the board becomes unreadable before it has been redrawn. The
    // game stays overdue, so the scheduler comes back at once and takes the step below.
    await save(service, game, { ...game, isUnshown: true });
    return 'done';
  }
  // Drawing a game that is marked as unshown also gives its player a fresh turn.
  const drawn = await boards.redraw(game);
  return drawn === 'impossible' ? abort(service, game) : drawn;
}

async function abort(service: GameService, game: LiveGame): Promise<'done' | 'retry'> {
  if (!isOverdue(service, game)) return 'retry';
  await save(service, game, calledOff(game, 'aborted', service.clock.now()));
  return 'done';
}

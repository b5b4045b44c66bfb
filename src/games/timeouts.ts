// A game's clock. It counts the reminders that fall due, and ends the game when its time has run out.
//
// Nobody may lose on time against a move that they were never shown. A successful answer to a click is not recorded,
// since that would cost every click a second write, so after a crash only the message itself can say whether the last
// move is on it. That is why the first reminder and the timeout both begin by reading the message.
//
// Each step here saves only once. If that fails, a click got in first, and its save has set the game's next due time.

import { GAME_CLOCK, type JobHandler, type JobResult } from '../scheduler/jobs.js';
import { ignoreTryLater, TryLater } from '../support/errors.js';
import { MINUTE } from '../support/time.js';
import { type Game, type LiveGame, turnOf, turnStartOf } from './game.js';
import {
  calledOff,
  countDueReminders,
  deadlineWithGrace,
  dueTimeOf,
  ended,
  forfeited,
  withFreshClock,
} from './lifecycle.js';
import { save } from './save.js';
import type { GameService } from './service.js';

/** After this many tries to reach a game's message, over about ten minutes, the game ends without a result. */
const MAX_BOARD_ATTEMPTS = 10;

/** A turn that began further in the future than this was timed by a clock that has since been set back. */
const MAX_CLOCK_SKEW_MS = MINUTE;

/** The scheduler runs this for each live game whose deadline, or next reminder, has come. */
export const gameClock = (service: GameService): JobHandler<LiveGame> => ({
  kind: GAME_CLOCK,
  // A game that was given up would hold its channel for ever.
  isEssential: true,
  async run({ payload: game, attempts }): Promise<JobResult> {
    if (turnStartOf(game) > service.clock.now() + MAX_CLOCK_SKEW_MS) return startTurnAnew(service, game, 0);
    const hasMissedOutage = turnStartOf(game) < service.uptime.longOutageEndedAt(game.guildId);
    if (game.pace === 'slow' && hasMissedOutage) return startTurnAnew(service, game, 1);
    if (!isOverdue(service, game)) return remindOrWait(service, game);
    try {
      await timeOut(service, game);
    } catch (error) {
      if (!(error instanceof TryLater)) throw error;
      // The new error names no wait, so that a rate limit without end uses up the attempts too.
      if (attempts < MAX_BOARD_ATTEMPTS) throw new TryLater(error.message);
      await abort(service, game);
    }
  },
});

/** Applies the same rule to a click that comes before the scheduler does. Resolves to the game as it then stands. */
export async function endIfOverdue(service: GameService, game: LiveGame): Promise<Game> {
  if (!isOverdue(service, game)) return game;
  await timeOut(service, game).catch(ignoreTryLater);
  return (await service.store.games.get(game.id)) ?? game;
}

/** The game as screens show it. After downtime a player has longer than the stored deadline. */
export function withGrace(service: Pick<GameService, 'uptime'>, game: LiveGame): LiveGame {
  const deadline = effectiveDeadline(service, game);
  return deadline > game.deadline && deadline < Infinity ? { ...game, deadline } : game;
}

/** `Infinity` while the game's players cannot reach the bot. */
const effectiveDeadline = ({ uptime }: Pick<GameService, 'uptime'>, game: LiveGame): number =>
  deadlineWithGrace(game, uptime.upSince(game.guildId), uptime.longOutageEndedAt(game.guildId));

const isOverdue = (service: GameService, game: LiveGame): boolean =>
  service.clock.now() >= game.deadline && service.clock.now() >= effectiveDeadline(service, game);

/** If the new turn counts a reminder as due, its player is pinged at once. */
async function startTurnAnew(service: GameService, game: LiveGame, remindersDue: number): Promise<void> {
  const fresh = { ...withFreshClock(game, service.clock.now()), isUnshown: game.isUnshown, remindersDue };
  await save(service, game, { game: fresh, jobs: [service.display.redrawJob(game)] });
}

/** When a higher count of reminders is saved, the outbox's `planPings` stores the job that pings the player. */
async function remindOrWait(service: GameService, game: LiveGame): Promise<JobResult> {
  const { display, clock } = service;
  const remindersDue = countDueReminders(game, clock.now());
  if (remindersDue <= (game.remindersDue ?? 0)) {
    const runAt = dueTimeOf(game) > clock.now() ? dueTimeOf(game) : effectiveDeadline(service, game);
    if (runAt === Infinity) throw new TryLater('The players cannot reach the bot.');
    return { runAt };
  }

  // A board that is behind is drawn, which starts the turn anew. One that cannot be read is drawn to be safe.
  const isShown = game.remindersDue ? true : await display.showsLastMove(game).catch(ignoreTryLater);
  const next = isShown === false ? { ...game, isUnshown: true } : { ...game, remindersDue };
  await save(service, game, { game: next, jobs: isShown ? [] : [display.redrawJob(game)] });
}

/** No actor is answered here, so saving an ended game also stores the job that closes its board. */
async function timeOut(service: GameService, game: LiveGame): Promise<void> {
  const { display, clock } = service;
  if (game.message.id === null && game.isUnshown) throw new TryLater('The outbox is still posting the first board.');
  if (game.state === 'invited') {
    await save(service, game, { game: ended(game, 'lapsed', null, clock.now()) });
    return;
  }

  // Nobody loses on time who could not have moved.
  if (await display.isChannelClosed(game)) return abort(service, game);
  const showsLastMove = await display.showsLastMove(game);
  requireOverdue(service, game);

  // A feature can have its game played again, so nobody loses it on a board that has been deleted. An edit tells
  // that apart from a board that the bot may not read.
  if (showsLastMove === undefined && game.arrangement && !game.isUnshown && !(await display.redraw(game))) {
    return abort(service, game);
  }

  // A board that can never be read is taken to show the last move, unless it is known not to.
  if (showsLastMove ?? !game.isUnshown) {
    await save(service, game, { game: forfeited(game, turnOf(game), 'timeout', clock.now()) });
  } else if (!game.isUnshown) {
    // This is stored first, so that it is still known if the board becomes unreadable before it has been redrawn. The
    // game stays overdue, so the scheduler comes back at once and takes the step below.
    await save(service, game, { game: { ...game, isUnshown: true } });
  } else if (!(await display.redraw(game))) {
    // Drawing would have given the player a fresh turn.
    await abort(service, game);
  }
}

async function abort(service: GameService, game: LiveGame): Promise<void> {
  requireOverdue(service, game);
  await save(service, game, { game: calledOff(game, 'aborted', service.clock.now()) });
}

/** An outage may have begun while a request to Discord was waiting. */
function requireOverdue(service: GameService, game: LiveGame): void {
  if (!isOverdue(service, game)) throw new TryLater('The clocks have been stopped.');
}

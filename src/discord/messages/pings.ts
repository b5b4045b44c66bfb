// Calls players back to a game. A ping is a follow-up while one of the board's tokens lives, and a channel message
// after that. Each is a job that is stored with the change that causes it, and that checks that it is still true.

import {
  type Actor,
  type EndedGame,
  FORGOTTEN,
  type Game,
  hasBegun,
  isSameTurn,
  type MessageAccess,
  type MessageRef,
  turnOf,
} from '../../games/game.js';
import { isRefusal } from '../../games/refusal.js';
import { schedule } from '../../games/save.js';
import type { GameWrite } from '../../games/service.js';
import { updateGame } from '../../games/update.js';
import { MARKS, markOfPly } from '../../rules/board.js';
import type { Job, JobHandler, JobKey } from '../../scheduler/jobs.js';
import { Outage } from '../../support/errors.js';
import type { App } from '../feature.js';
import { accessOf } from './access.js';
import { syncJob } from './sync.js';

interface Reminder {
  readonly gameId: string;
  /** Tells the turn from the next one, and from the same one if it is started anew. */
  readonly deadline: number;
  /** Which of the turn's reminders this is, from 1. */
  readonly number: number;
}

interface SentPing {
  readonly channelId: string;
  readonly message: MessageRef;
}

/** Plans the jobs that send or delete pings. They run from `dueAt`, and use the tokens and permissions of `board`. */
export function planPings(
  before: Game | undefined,
  game: Game,
  board: MessageRef,
  dueAt: number,
  actor?: Actor,
): GameWrite {
  const { id, guildId, channelId, deadline, remindersDue: number = 0 } = game;
  if (!before) return { game };
  const jobs: Job[] = [];

  const isNewReminder =
    isSameTurn(before, game) && number > (before.deadline === deadline ? (before.remindersDue ?? 0) : 0);
  // The players of a blitz game are watching, and nobody waits for someone who plays the bot.
  if (isNewReminder && game.state === 'playing' && game.level === null && game.pace !== 'blitz') {
    const payload: Reminder = { gameId: id, deadline, number };
    jobs.push({ kind: 'remind', id: `${id} ${deadline} ${number}`, guildId, dueAt, payload });
  }
  if (game.state === 'ended' && game.pace === 'slow' && hasBegun(game)) {
    jobs.push({ kind: 'result', id, guildId, dueAt, payload: board });
  }

  // A ping goes once its reader has done anything in the game. Until then it stays, also after the game has ended, or
  // they would find a notification with no message.
  const isAnswered = hasActed(before, game) || actor?.userId === before.players[turnOf(before)];
  if (isAnswered)
    jobs.push(...(before.sentPings ?? []).map((message) => unpingJob(game, { channelId, message }, dueAt)));
  const dropsPings = before.sentPings && (isAnswered || !isSameTurn(before, game));
  return { game: dropsPings ? { ...game, sentPings: undefined } : game, jobs };
}

function hasActed(before: Game, game: Game): boolean {
  const forfeit = game.state === 'ended' ? game.ending.forfeit : undefined;
  return (
    game.moves.length > before.moves.length || (forfeit?.reason === 'resignation' && forfeit.mark === turnOf(before))
  );
}

const unpingJob = (game: Game, payload: SentPing, dueAt: number): Job<SentPing> => ({
  kind: 'unping',
  id: payload.message.id ?? game.id,
  guildId: game.guildId,
  dueAt,
  payload,
});

export const remindHandler = (app: App): JobHandler<Reminder> => ({
  kind: 'remind',
  async run({ kind, id, attempts, payload: { gameId, deadline, number } }) {
    const game = await app.store.games.get(gameId);
    if (game?.state !== 'playing' || game.deadline !== deadline || game.remindersDue !== number) return;
    const userId = game.players[turnOf(game)];
    if (userId === null || !(await app.settings.recent(game.guildId)).pings) return;

    const content = await app.renderer.reminder(game);
    const ping = { ...content, channelId: game.channelId, key: `${kind} ${id}`, ping: [userId] };
    const sent = await app.messages.post(ping, accessForAttempt(game.message, attempts));
    if (sent.ok) await keepPing(app, game, sent.body, { kind, id }).catch(ignoreOutage);
  },
});

/**
 * A follow-up has no nonce, so each retry could post it again. A retry therefore goes only through the channel, and not
 * at all where the bot may not post: a missed ping is better than six.
 */
function accessForAttempt(board: MessageRef, attempts: number): MessageAccess {
  return attempts > 1 ? { ...accessOf(board), tokens: [] } : accessOf(board);
}

/** Once a ping is out, its job must not fail, or the retry would ping again. */
function ignoreOutage(error: unknown): void {
  if (!(error instanceof Outage)) throw error;
}

/** Stores a ping with its game, so that the move deletes it. If the move has come already, it is deleted now. */
async function keepPing(app: App, pinged: Game, message: MessageRef, completes: JobKey): Promise<void> {
  const result = await updateGame(app, pinged.id, (game) =>
    isSameTurn(pinged, game)
      ? { game: { ...game, sentPings: [...(game.sentPings ?? []), message] }, completes }
      : undefined,
  );
  if (isRefusal(result) || !hasActed(pinged, result.game)) return;
  await schedule(app, unpingJob(pinged, { channelId: pinged.channelId, message }, app.clock.now()));
}

export const unpingHandler = ({ messages }: App): JobHandler<SentPing> => ({
  kind: 'unping',
  run: ({ payload }) => messages.delete(payload.channelId, payload.message),
});

export const resultPingHandler = (app: App): JobHandler<MessageRef> => ({
  kind: 'result',
  async run({ kind, id, attempts, payload: board }) {
    const game = await app.store.games.get(id);
    if (game?.state !== 'ended' || game.message.id === null) return;
    const ping = whoMissedTheEnd(game);
    if (ping.length === 0 || !(await app.settings.recent(game.guildId)).pings) return;

    const message = {
      ...(await app.renderer.result(game, ping)),
      channelId: game.channelId,
      key: `${kind} ${id}`,
      ping,
    };
    const sent = await app.messages.post(message, accessForAttempt(board, attempts));
    // A board in an archived thread cannot be closed until a channel message, such as this one, reopens the thread.
    if (sent.ok && accessOf(sent.body).tokens.length === 0) {
      await schedule(app, syncJob(game, { ...board, id: game.message.id }, app.clock.now())).catch(ignoreOutage);
    }
  },
});

/** Everyone but the player who ended the game, by the last move, by resigning or by accepting a draw. */
function whoMissedTheEnd({ players, moves, ending: { reason, forfeit, agreedBy } }: EndedGame): string[] {
  const lastMover = reason === 'line' || reason === 'draw' ? markOfPly(moves.length - 1) : undefined;
  const ender = forfeit?.reason === 'resignation' ? forfeit.mark : (agreedBy ?? lastMover);
  const others = MARKS.filter((mark) => mark !== ender).map((mark) => players[mark]);
  return others.filter((userId): userId is string => userId !== null && userId !== FORGOTTEN);
}

// Calls players back to a game. A ping is a follow-up while one of the board's tokens lives, and a channel message
// after that. Each is a job that is stored with the change that causes it, and that checks that it is still true.

import {
  type EndedGame,
  FORGOTTEN,
  type Game,
  hasBegun,
  isSameTurn,
  type MessageRef,
  turnOf,
} from '../../games/game.js';
import { save } from '../../games/save.js';
import type { GameService } from '../../games/service.js';
import type { GameWrite } from '../../games/store.js';
import { MARKS, markOfPly } from '../../rules/board.js';
import type { Job, JobHandler, JobKey } from '../../scheduler/jobs.js';
import { Outage } from '../../support/errors.js';
import { accessOf } from './access.js';
import { type Messaging, syncJob } from './sync.js';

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
export function planPings(before: Game | undefined, game: Game, board: MessageRef, dueAt: number): GameWrite {
  const { id, guildId, channelId, deadline, remindersDue: number = 0 } = game;
  if (!before) return { game };
  if (isSameTurn(before, game)) {
    if (number <= (before.remindersDue ?? 0)) return { game };
    const payload: Reminder = { gameId: id, deadline, number };
    return { game, jobs: [{ kind: 'remind', id: `${id} ${deadline} ${number}`, guildId, dueAt, payload }] };
  }

  const jobs: Job[] = [];
  if (game.state === 'ended' && game.pace === 'slow' && hasBegun(game)) {
    jobs.push({ kind: 'result', id, guildId, dueAt, payload: board });
  }
  // A ping that nobody acted on stays, or its reader would find a notification with no message.
  if (hasActed(before, game)) {
    for (const message of before.sentPings ?? []) jobs.push(unpingJob(game, { channelId, message }, dueAt));
  }
  return { game: before.sentPings ? { ...game, sentPings: undefined } : game, jobs };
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

export const remindHandler = ({ service, messages, renderer }: Messaging): JobHandler<Reminder> => ({
  kind: 'remind',
  async run({ kind, id, attempts, payload: { gameId, deadline, number } }) {
    const game = await service.store.games.get(gameId);
    if (game?.state !== 'playing' || game.deadline !== deadline || game.remindersDue !== number) return 'done';
    const userId = game.players[turnOf(game)];
    if (userId === null || !(await service.settings.recent(game.guildId)).pings) return 'done';

    const content = await renderer.reminder(game);
    const ping = { ...content, channelId: game.channelId, key: `${kind} ${id}`, ping: [userId] };
    const sent = await messages.post(ping, routeFor(game.message, attempts));
    if (typeof sent !== 'string') await keepPing(service, game, sent, { kind, id }).catch(ignoreOutage);
    return sent === 'retry' ? 'retry' : 'done';
  },
});

/** A follow-up has no nonce, so each retry could post it again. Where the bot may, it retries through the channel. */
function routeFor(board: MessageRef, attempts: number): MessageRef {
  const access = accessOf(board);
  return attempts > 1 && access.canPost ? { ...board, access: { ...access, tokens: [] } } : board;
}

/** Once a ping is out, its job must not fail, or the retry would ping again. */
function ignoreOutage(error: unknown): void {
  if (!(error instanceof Outage)) throw error;
}

/** Stores a ping with its game, so that the move deletes it. If the move has come already, it is deleted now. */
async function keepPing(service: GameService, pinged: Game, message: MessageRef, completes: JobKey): Promise<void> {
  const game = await service.store.games.get(pinged.id);
  if (game && game.state !== 'ended' && isSameTurn(pinged, game)) {
    const next = { ...game, sentPings: [...(game.sentPings ?? []), message] };
    if (!(await save(service, game, next, undefined, { completes })))
      await keepPing(service, pinged, message, completes);
  } else if (game && hasActed(pinged, game)) {
    await service.scheduler.add(unpingJob(game, { channelId: game.channelId, message }, service.clock.now()));
  }
}

export const unpingHandler = ({ messages }: Messaging): JobHandler<SentPing> => ({
  kind: 'unping',
  run: async ({ payload }) =>
    (await messages.delete(payload.channelId, payload.message)) === 'retry' ? 'retry' : 'done',
});

export const resultHandler = ({ service, messages, renderer }: Messaging): JobHandler<MessageRef> => ({
  kind: 'result',
  async run({ kind, id, attempts, payload: board }) {
    const game = await service.store.games.get(id);
    if (game?.state !== 'ended' || game.message.id === null) return 'done';
    const ping = whoMissedTheEnd(game);
    if (ping.length === 0 || !(await service.settings.recent(game.guildId)).pings) return 'done';

    const content = await renderer.result(game, ping);
    const sent = await messages.post(
      { ...content, channelId: game.channelId, key: `${kind} ${id}`, ping },
      routeFor(board, attempts),
    );
    if (typeof sent === 'string') return sent === 'retry' ? 'retry' : 'done';
    // A board in an archived thread cannot be closed until a channel message, such as this one, reopens the thread.
    if (accessOf(sent).tokens.length === 0) {
      await service.scheduler
        .add(syncJob(game, { ...board, id: game.message.id }, service.clock.now()))
        .catch(ignoreOutage);
    }
    return 'done';
  },
});

/** Everyone but the player who ended the game, by the last move or by resigning. */
function whoMissedTheEnd({ players, moves, ending: { reason, forfeit } }: EndedGame): string[] {
  const lastMover = reason === 'line' || reason === 'draw' ? markOfPly(moves.length - 1) : undefined;
  const ender = forfeit?.reason === 'resignation' ? forfeit.mark : lastMover;
  const others = MARKS.filter((mark) => mark !== ender).map((mark) => players[mark]);
  return others.filter((userId): userId is string => userId !== null && userId !== FORGOTTEN);
}

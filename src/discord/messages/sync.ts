// The `sync` job makes one message show what is stored. outbox.ts explains when it is needed.

import { type Game, isSameTurn, type MessageRef } from '../../games/game.js';
import { shown } from '../../games/lifecycle.js';
import { type Change, save } from '../../games/save.js';
import type { GameService } from '../../games/service.js';
import { updateGame } from '../../games/update.js';
import type { Job, JobHandler, JobKey } from '../../scheduler/jobs.js';
import type { App } from '../feature.js';

interface SyncTarget {
  readonly gameId: string;
  /** The job has its own copy of the message's tokens, because a game drops them when it ends or moves. */
  readonly message: MessageRef;
}

export const syncJob = (game: Game, message: MessageRef, dueAt: number): Job<SyncTarget> => ({
  kind: 'sync',
  id: message.id ?? game.id,
  guildId: game.guildId,
  dueAt,
  payload: { gameId: game.id, message },
});

/** Names the job that is stored with a game's last click, so that cancelling it leaves the message's other jobs alone. */
export const closingKeyOf = (game: Game): JobKey => ({ kind: 'sync', id: `end of ${game.id}` });

export const syncHandler = (app: App): JobHandler<SyncTarget> => ({
  kind: 'sync',
  async run({ payload }) {
    await syncMessage(app, payload);
  },
});

/**
 * Draws the stored game on the message or, if the game has moved to another message, a link to that one. Resolves to
 * `false` if that can never be done.
 */
export async function syncMessage(app: App, target: SyncTarget): Promise<boolean> {
  const { store, messages, renderer, clock } = app;
  // If the game changes while the edit is on its way, the edit may cover a newer board, so it is repeated.
  for (;;) {
    const stored = await store.games.get(target.gameId);
    if (!stored) return false;
    const isBoard = stored.message.id === null || stored.message.id === target.message.id;
    const game = isBoard ? shown(stored, clock.now()) : stored;
    const message =
      stored.state !== 'ended' && stored.message.id === target.message.id ? stored.message : target.message;
    if (message.id === null) return false;

    const content = isBoard ? await renderer.board(game) : await renderer.link(game);
    if (!(await messages.edit(game.channelId, message, content)).ok) return false;
    const hasFreshClock = stored.state !== 'ended' && game !== stored;
    if (hasFreshClock ? await save(app, stored, { game }) : await isStillCurrent(app, stored)) return true;
  }
}

export async function isStillCurrent({ store }: GameService, game: Game): Promise<boolean> {
  const latest = await store.games.get(game.id);
  return !latest || (latest.version === game.version && latest.message.id === game.message.id);
}

/** Whether a change brings a turn that its player has not seen yet. */
export const hasNewTurn = ({ before, game }: Change): boolean =>
  before !== undefined && (before.isUnshown || !isSameTurn(before, game));

/** Notes that the answer to an interaction did not show the turn that it began. The clock restarts once it is shown. */
export async function markUnshown(app: App, gameId: string, interactionId: string): Promise<void> {
  await updateGame(app, gameId, (game) =>
    game.lastInteractionId === interactionId ? { game: { ...game, isUnshown: true } } : undefined,
  );
}

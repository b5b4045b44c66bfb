// The `sync` job makes one message show what is stored. outbox.ts explains when it is needed.
import { type Game, isSameTurn, type MessageRef } from '../../games/game.js';
import { shown } from '../../games/lifecycle.js';
import { type Change, save } from '../../games/save.js';
import type { GameService } from '../../games/service.js';
import type { Job, JobHandler } from '../../scheduler/jobs.js';
import type { MessageClient, Unreached } from './client.js';
import type { BoardRenderer } from './renderer.js';

/** What the outbox's jobs work with. */
export interface Messaging {
  readonly service: GameService;
  readonly messages: MessageClient;
  readonly renderer: BoardRenderer;
}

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

export const syncHandler = (messaging: Messaging): JobHandler<SyncTarget> => ({
  kind: 'sync',
  run: async ({ payload }) => ((await syncMessage(messaging, payload)) === 'retry' ? 'retry' : 'done'),
});

/** Draws the stored game on the message or, if the game has moved to another message, a link to that one. */
export async function syncMessage(messaging: Messaging, target: SyncTarget): Promise<'done' | Unreached> {
  const { service, messages, renderer } = messaging;
  const stored = await service.store.games.get(target.gameId);
  if (!stored) return 'impossible';

  const isBoard = stored.message.id === null || stored.message.id === target.message.id;
  const game = isBoard ? shown(stored, service.clock.now()) : stored;
  const message = stored.state !== 'ended' && stored.message.id === target.message.id ? stored.message : target.message;
  if (message.id === null) return 'impossible';
  const content = isBoard ? await renderer.board(game) : await renderer.link(game);
  const result = await messages.edit(game.channelId, message, content);
  if (result !== 'done') return result;

  // If the game changed while the edit was on its way, the edit may have covered a newer board, so it is repeated.
  const hasFreshClock = stored.state !== 'ended' && game !== stored;
  const isCurrent = hasFreshClock ? await save(service, stored, game) : await isStillCurrent(service, stored);
  return isCurrent ? 'done' : syncMessage(messaging, target);
}

export async function isStillCurrent({ store }: GameService, game: Game): Promise<boolean> {
  const latest = await store.games.get(game.id);
  return !latest || (latest.version === game.version && latest.message.id === game.message.id);
}

/** Whether a change brings a turn that its player has not seen yet. */
export const hasNewTurn = ({ before, game }: Change): boolean =>
  before !== undefined && (before.isUnshown || !isSameTurn(before, game));

/** Notes that the answer to an interaction did not show the turn that it began. The clock restarts once it is shown. */
export async function markUnshown(service: GameService, gameId: string, interactionId: string): Promise<void> {
  const game = await service.store.games.get(gameId);
  if (!game || game.state === 'ended' || game.lastInteractionId !== interactionId) return;
  if (!(await save(service, game, { ...game, isUnshown: true }))) await markUnshown(service, gameId, interactionId);
}

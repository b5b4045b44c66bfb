// The `send` job posts a game as a channel message, where there is no interaction to answer with it: in a new thread,
// in a tournament, or after a prefix command. Until then the game counts as unshown, so nobody loses time.
import type { Actor } from '../../games/actor.js';
import type { Game } from '../../games/game.js';
import { shown } from '../../games/lifecycle.js';
import type { GameWrite } from '../../games/store.js';
import type { JobHandler } from '../../scheduler/jobs.js';
import { MINUTE } from '../../support/time.js';
import { buttonsIn } from '../screens/button-id.js';
import type { MessageAccess } from './access.js';
import { type PendingPost, settlePost } from './pending-post.js';
import type { Messaging } from './sync.js';

/** Discord is only sure to recognise a repeated post by its nonce for a few minutes. */
const TRUST_NONCE_MS = MINUTE;

/** An actor that is not an interaction. Whoever makes one must know that the bot may post in its channel. */
export interface Sender extends Actor {
  readonly messageId: null;
  /** Whether the bot has Read Message History there. */
  readonly canRead: boolean;
}

interface Sending extends PendingPost {
  readonly ping: readonly string[];
  readonly plannedAt: number;
}

export const isSender = (actor: Actor): actor is Sender => 'canRead' in actor;

export function planSend(next: Game, sender: Sender, now: number): GameWrite {
  const access: MessageAccess = { tokens: [], canRead: sender.canRead, canEdit: true, canPost: true };
  const payload: Sending = {
    interactionId: sender.id,
    gameId: next.id,
    version: next.version,
    hasNewTurn: true,
    mayBePrivate: false,
    access,
    previous: next.message,
    ping: sender.ping ?? [],
    plannedAt: now,
  };
  const game = { ...next, isUnshown: true, message: next.message.id === null ? { id: null, access } : next.message };
  return { game, jobs: [{ kind: 'send', id: sender.id, guildId: game.guildId, dueAt: now, payload }] };
}

export const sendHandler = ({ service, messages, renderer }: Messaging): JobHandler<Sending> => ({
  kind: 'send',
  async run({ payload: post, attempts }) {
    const game = await service.store.games.get(post.gameId);
    // The game may be on a newer message by now: this job's own, or the answer to a typed command.
    if (!game || game.state === 'ended' || game.message.id !== post.previous.id) return 'done';

    // An earlier attempt may have posted the board without learning of it, so after a long pause the channel is read.
    if (attempts > 1 && post.access.canRead && service.clock.now() - post.plannedAt > TRUST_NONCE_MS) {
      const since = await messages.readAfter(game.channelId, post.interactionId);
      if (since === 'retry') return 'retry';
      const board = (since === 'impossible' ? [] : since).find(({ components }) =>
        buttonsIn(components).some(({ subject }) => subject === game.id),
      );
      if (board) {
        await settlePost(service, post, { id: board.id, isPrivate: false });
        return 'done';
      }
    }

    const drawnAt = service.clock.now();
    const content = await renderer.board(shown(game, drawnAt));
    const { channelId, version } = game;
    const sent = await messages.post({ ...content, channelId, key: `board ${post.interactionId}`, ping: post.ping });
    if (sent === 'retry') return 'retry';
    // A retry may have been answered with the message of an earlier attempt, which shows an earlier deadline.
    const clock = attempts === 1 && { drawnAt };
    const posted = sent === 'impossible' || sent.id === null ? undefined : { id: sent.id, isPrivate: false, ...clock };
    await settlePost(service, { ...post, version }, posted);
    return 'done';
  },
});

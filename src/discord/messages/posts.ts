// Getting a game onto a new message. The game is saved first, so for a moment nobody knows the message's id, or whether
// there will be a message at all. One of two jobs is saved with the game, and `settlePost` ends the doubt.
//
// If an answer is to post the game, Discord's response normally settles the post and removes its `post` job. After a
// crash or a lost response, the job runs and looks for the message itself.
//
// The `send` job posts the game where there is no interaction to answer: in a new thread, for a feature, or after a
// prefix command. Until then the game counts as unshown, so nobody loses time.

import { MessageFlags } from 'discord-api-types/v10';
import { type Actor, challengerOf, type Game, type MessageAccess, type MessageRef, markOf } from '../../games/game.js';
import { calledOff, shown } from '../../games/lifecycle.js';
import { isRefusal } from '../../games/refusal.js';
import { type Change, schedule } from '../../games/save.js';
import type { GameWrite } from '../../games/service.js';
import { updateGame, wasSaved } from '../../games/update.js';
import type { Job, JobHandler } from '../../scheduler/jobs.js';
import { TryLater } from '../../support/errors.js';
import { MINUTE, SECOND } from '../../support/time.js';
import type { App } from '../feature.js';
import { hasButtonFor } from '../screens/button.js';
import { channelAccess, TOKENS_ONLY } from './access.js';
import { hasNewTurn, markUnshown, syncJob } from './sync.js';

/** Discord takes an answer for three seconds, so by this time the message has been posted or never will be. */
export const SETTLED_AFTER_MS = 4 * SECOND;

/** A deferred answer shows "thinking…" until an edit fills it in. After this many looks, that edit has timed out. */
const LOOKS_WHILE_THINKING = 3;

/** A board that was posted this soon after it was drawn shows nearly the right deadline, and is not edited for that. */
const MAX_CLOCK_ERROR_MS = 3 * SECOND;

/** Discord is only sure to recognise a repeated post by its nonce for a few minutes. */
const TRUST_NONCE_MS = MINUTE;

interface PendingPost {
  readonly interactionId: string;
  readonly gameId: string;
  /** The version of the game that the new message shows. */
  readonly version: number;
  readonly hasNewTurn: boolean;
  /** Discord can force a message to be private. It may then be the board only if the game is its reader's alone. */
  readonly mayBePrivate: boolean;
  readonly access: MessageAccess;
  /** The message that the game was on before. */
  readonly previous: MessageRef;
}

export interface PostedMessage {
  readonly id: string;
  readonly isPrivate: boolean;
  readonly isFollowUp?: boolean;
  /** If the board shows a clock that was started afresh for it, when that was. */
  readonly drawnAt?: number;
}

export const pendingPostOf = (change: Change, actor: Actor): PendingPost => ({
  interactionId: actor.id,
  gameId: change.game.id,
  version: change.game.version,
  hasNewTurn: hasNewTurn(change),
  mayBePrivate: change.game.level !== null && markOf(change.game, actor.userId) !== undefined,
  access: actor.access,
  previous: change.game.message,
});

export const postJob = (game: Game, post: PendingPost, now: number): Job<PendingPost> => ({
  ...keyOf(post),
  guildId: game.guildId,
  dueAt: now + SETTLED_AFTER_MS,
  payload: post,
});

const keyOf = (post: PendingPost) => ({ kind: 'post', id: post.interactionId });

export const postHandler = (app: App): JobHandler<PendingPost> => ({
  kind: 'post',
  async run({ payload: post, attempts }) {
    // Nobody can tell any more whether the message exists. If it does, a click on it makes it the board.
    if (post.access.tokens.every(({ expiresAt }) => app.clock.now() >= expiresAt))
      return showOnPreviousMessage(app, post);

    const found = await app.messages.read('', { id: null, access: post.access });
    const has = (flag: MessageFlags): boolean => found.ok && ((found.body.flags ?? 0) & flag) !== 0;
    if (has(MessageFlags.Loading) && attempts <= LOOKS_WHILE_THINKING) throw new TryLater('The answer is deferred.');
    const isBoard = found.ok && hasButtonFor(post.gameId, found.body);
    await settlePost(app, post, isBoard ? { id: found.body.id, isPrivate: has(MessageFlags.Ephemeral) } : undefined);
  },
});

interface Sending extends PendingPost {
  readonly ping: readonly string[];
  readonly plannedAt: number;
}

export function planSend(next: Game, sender: Actor, now: number): GameWrite {
  const post = { ...pendingPostOf({ before: undefined, game: next }, sender), hasNewTurn: true, mayBePrivate: false };
  const payload: Sending = { ...post, ping: sender.ping ?? [], plannedAt: now };
  const message = next.message.id === null ? { id: null, access: sender.access } : next.message;
  const job = { kind: 'send', id: sender.id, guildId: next.guildId, dueAt: now, payload };
  return { game: { ...next, isUnshown: true, message }, jobs: [job] };
}

export const sendHandler = (app: App): JobHandler<Sending> => ({
  kind: 'send',
  async run({ payload: post, attempts }) {
    const { store, messages, renderer, clock } = app;
    const game = await store.games.get(post.gameId);
    // The game may be on a newer message by now: this job's own, or the answer to a typed command.
    if (!game || game.state === 'ended' || game.message.id !== post.previous.id) return;

    // An earlier attempt may have posted the board without learning of it, so after a long pause the channel is read.
    if (attempts > 1 && post.access.canRead && clock.now() - post.plannedAt > TRUST_NONCE_MS) {
      const since = await messages.readAfter(game.channelId, post.interactionId);
      const board = since.find((message) => hasButtonFor(game.id, message));
      if (board) return settlePost(app, post, { id: board.id, isPrivate: false });
    }

    const drawnAt = clock.now();
    const content = await renderer.board(shown(game, drawnAt));
    const { channelId, version } = game;
    const message = { ...content, channelId, key: `board ${post.interactionId}`, ping: post.ping };
    const sent = await messages.post(message, channelAccess(false, post.access.canAttach));
    // A retry may have been answered with the message of an earlier attempt, which shows an earlier deadline.
    const posted = sent.ok ? { id: sent.body.id, isPrivate: false, ...(attempts === 1 && { drawnAt }) } : undefined;
    await settlePost(app, { ...post, version }, posted);
  },
});

/** Acts on the news that a message was posted or, with no `posted`, that it never will be. */
export async function settlePost(app: App, post: PendingPost, posted?: PostedMessage): Promise<void> {
  const { store, clock } = app;
  if (!posted || (posted.isPrivate && !post.mayBePrivate)) return abandonPost(app, post, posted);
  const tokens = post.access.tokens.map((token) => ({ ...token, isFollowUp: posted.isFollowUp }));
  const message = { id: posted.id, access: { ...post.access, ...(posted.isPrivate && TOKENS_ONLY), tokens } };

  // Message ids grow with time. If a later post has been settled first, that one stays the board.
  const isLate = (game: Game): boolean => game.message.id !== null && BigInt(game.message.id) > BigInt(posted.id);
  const syncJobsFor = (game: Game): Job[] => {
    const showsOldClock = game.isUnshown && clock.now() - (posted.drawnAt ?? 0) > MAX_CLOCK_ERROR_MS;
    const isOutdated = isLate(game) || game.version !== post.version || showsOldClock;
    const replaced = game.state === 'ended' && game.message.id === post.previous.id ? post.previous : game.message;
    return [
      ...(isOutdated ? [syncJob(game, message, clock.now())] : []),
      ...(!isLate(game) && replaced.id !== null ? [syncJob(game, replaced, clock.now())] : []),
    ];
  };

  const result = await updateGame(app, post.gameId, (game) => {
    if (game.message.id === posted.id || isLate(game)) return undefined;
    // Discord can make a board private unasked. Others must then not find the game, such as in its player's history.
    const isPrivate = game.isPrivate || (posted.isPrivate && game.message.id === null) || undefined;
    return {
      game: shown({ ...game, message, isPrivate }, clock.now()),
      jobs: syncJobsFor(game),
      completes: keyOf(post),
    };
  });
  if (wasSaved(result)) return;

  // The game has ended, or the post was late, or it has been settled before.
  if (!isRefusal(result) && result.game.message.id !== posted.id) {
    if (!isLate(result.game)) await store.games.moveFinishedBoard(post.gameId, posted.id);
    for (const job of syncJobsFor(result.game)) await schedule(app, job);
  }
  await store.schedule.cancel(keyOf(post));
}

/** A game that has no other message is called off, and its start is refunded. Any other goes on where it was. */
async function abandonPost(app: App, post: PendingPost, privatePost: PostedMessage | undefined): Promise<void> {
  const { store, clock } = app;
  const isNowhere = (game: Game): boolean => game.message.id === null && game.lastInteractionId === post.interactionId;
  const result = await updateGame(app, post.gameId, (game) =>
    isNowhere(game) ? { game: calledOff(game, 'aborted', clock.now()) } : undefined,
  );
  const game = isRefusal(result) ? undefined : result.game;
  if (game && isNowhere(game)) await store.quotas.release(challengerOf(game) ?? '', game.id);
  if (game?.message.id && game.message.id !== privatePost?.id) await showOnPreviousMessage(app, post);
  await store.schedule.cancel(keyOf(post));
}

/** A post that only repeated the board has left nothing unshown, and must not earn its player a fresh clock. */
async function showOnPreviousMessage(app: App, post: PendingPost): Promise<void> {
  if (!post.hasNewTurn) return;
  await markUnshown(app, post.gameId, post.interactionId);
  const game = await app.store.games.get(post.gameId);
  if (!game || game.message.id === null) return;
  const message = game.message.id === post.previous.id ? post.previous : game.message;
  await schedule(app, syncJob(game, message, app.clock.now()));
}

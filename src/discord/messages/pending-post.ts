// A game is saved before the answer that posts it, so for a moment nobody knows the new message's id, or whether
// there will be a message at all. The `post` job is saved with the game. Normally Discord's response settles the
// post and removes the job. After a crash or a lost response, the job runs and looks for the message itself.
import { MessageFlags } from 'discord-api-types/v10';
import { challengerOf, type Game, type MessageRef, markOf } from '../../games/game.js';
import { calledOff, shown } from '../../games/lifecycle.js';
import { type Change, save } from '../../games/save.js';
import type { GameService } from '../../games/service.js';
import type { Job, JobHandler } from '../../scheduler/jobs.js';
import { SECOND } from '../../support/time.js';
import type { Interaction } from '../interactions/interaction.js';
import { buttonsIn } from '../screens/button-id.js';
import { accessThrough, type MessageAccess, TOKENS_ONLY } from './access.js';
import { hasNewTurn, type Messaging, markUnshown, syncJob } from './sync.js';

/** Discord takes an answer for three seconds, so by this time the message has been posted or never will be. */
export const SETTLED_AFTER_MS = 4 * SECOND;

/** A deferred answer shows "thinking…" until an edit fills it in. After this many looks, that edit has timed out. */
const LOOKS_WHILE_THINKING = 3;

/** A board that was posted this soon after it was drawn shows nearly the right deadline, and is not edited for that. */
const MAX_CLOCK_ERROR_MS = 3 * SECOND;

export interface PendingPost {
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

export const pendingPostOf = (change: Change, interaction: Interaction, now: number): PendingPost => ({
  interactionId: interaction.id,
  gameId: change.game.id,
  version: change.game.version,
  hasNewTurn: hasNewTurn(change),
  mayBePrivate: change.game.level !== null && markOf(change.game, interaction.userId) !== undefined,
  access: accessThrough(interaction, now),
  previous: change.game.message,
});

export const postJob = (game: Game, post: PendingPost, now: number): Job<PendingPost> => ({
  ...keyOf(post),
  guildId: game.guildId,
  dueAt: now + SETTLED_AFTER_MS,
  payload: post,
});

const keyOf = (post: PendingPost) => ({ kind: 'post', id: post.interactionId });

export const postHandler = ({ service, messages }: Messaging): JobHandler<PendingPost> => ({
  kind: 'post',
  async run({ payload: post, attempts }) {
    if (post.access.tokens.every(({ expiresAt }) => service.clock.now() >= expiresAt)) {
      // Nobody can tell any more whether the message exists. If it does, a click on it makes it the board.
      await showOnPreviousMessage(service, post);
      return 'done';
    }
    const found = await messages.read('', { id: null, access: post.access });
    if (found === 'retry') return 'retry';
    const has = (flag: MessageFlags): boolean => found !== 'impossible' && ((found.flags ?? 0) & flag) !== 0;
    if (has(MessageFlags.Loading) && attempts <= LOOKS_WHILE_THINKING) return 'retry';
    const isBoard =
      found !== 'impossible' && buttonsIn(found.components).some(({ subject }) => subject === post.gameId);
    await settlePost(service, post, isBoard ? { id: found.id, isPrivate: has(MessageFlags.Ephemeral) } : undefined);
    return 'done';
  },
});

/** Acts on the news that a message was posted or, with no `posted`, that it never will be. */
export async function settlePost(service: GameService, post: PendingPost, posted?: PostedMessage): Promise<void> {
  const { store, scheduler, clock } = service;
  const game = await store.games.get(post.gameId);
  if (!game || game.message.id === posted?.id) return store.schedule.cancel(keyOf(post));
  if (!posted || (posted.isPrivate && !post.mayBePrivate)) return abandonPost(service, post, game);

  const tokens = post.access.tokens.map((token) => ({ ...token, isFollowUp: posted.isFollowUp }));
  const message = { id: posted.id, access: { ...post.access, ...(posted.isPrivate && TOKENS_ONLY), tokens } };
  // Message ids grow with time. If a later post has been settled first, that one stays the board.
  const isLate = game.message.id !== null && BigInt(game.message.id) > BigInt(posted.id);
  const showsOldClock = game.isUnshown && clock.now() - (posted.drawnAt ?? 0) > MAX_CLOCK_ERROR_MS;
  const isOutdated = isLate || game.version !== post.version || showsOldClock;
  const replaced = game.state === 'ended' && game.message.id === post.previous.id ? post.previous : game.message;
  const jobs = [
    ...(isOutdated ? [syncJob(game, message, clock.now())] : []),
    ...(!isLate && replaced.id !== null ? [syncJob(game, replaced, clock.now())] : []),
  ];

  if (!isLate && game.state !== 'ended') {
    const next = shown({ ...game, message }, clock.now());
    const change = await save(service, game, next, undefined, { jobs, completes: keyOf(post) });
    return change ? undefined : settlePost(service, post, posted);
  }
  if (!isLate) await store.games.moveFinishedBoard(game.id, posted.id);
  for (const job of jobs) await scheduler.add(job);
  await store.schedule.cancel(keyOf(post));
}

/** A game that has no other message is called off, and its start is refunded. Any other goes on where it was. */
async function abandonPost(service: GameService, post: PendingPost, game: Game): Promise<void> {
  const { store, clock } = service;
  if (game.message.id !== null) {
    await showOnPreviousMessage(service, post);
  } else if (game.lastInteractionId === post.interactionId) {
    const isOver = game.state === 'ended' || (await save(service, game, calledOff(game, 'aborted', clock.now())));
    if (!isOver) return settlePost(service, post);
    await store.quotas.release(challengerOf(game) ?? '', game.id);
  }
  await store.schedule.cancel(keyOf(post));
}

/** A post that only repeated the board has left nothing unshown, and must not earn its player a fresh clock. */
async function showOnPreviousMessage(service: GameService, post: PendingPost): Promise<void> {
  if (!post.hasNewTurn) return;
  await markUnshown(service, post.gameId, post.interactionId);
  const game = await service.store.games.get(post.gameId);
  if (!game || game.message.id === null) return;
  const message = game.message.id === post.previous.id ? post.previous : game.message;
  await service.scheduler.add(syncJob(game, message, service.clock.now()));
}

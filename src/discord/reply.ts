// What a handler returns. It sends nothing itself: the router sends its reply.

import { isRefusal, type Refusal } from '../games/refusal.js';
import type { Change } from '../games/save.js';
import type { Translator } from '../language/translator.js';
import type { Box } from '../rules/board.js';
import type { Content } from './screens/content.js';
import { type Lines, type Screen, text } from './screens/parts.js';

/** A new message that only the person who asked can see, a new public message, or an edit of the clicked message. */
export type ReplyKind = 'ephemeral' | 'post' | 'update';

export interface ScreenReply extends Content {
  readonly kind: ReplyKind;
  /** The reply refuses something, for a reason that is not one of the game's own `Refusal`s. */
  readonly isRefusal?: boolean;
  /** Work that must wait until Discord has taken this screen, emoji and all. The message then shows its result. */
  readonly onceAccepted?: () => Promise<Screen>;
}

export interface BoardReply {
  readonly kind: Exclude<ReplyKind, 'ephemeral'>;
  readonly change: Change;
  /** The small board that the player has picked, in ultimate. */
  readonly box?: Box;
}

export type Reply = ScreenReply | BoardReply | Refusal;

export const ephemeral = (screen: Screen): ScreenReply => ({ kind: 'ephemeral', screen });

export const post = (screen: Screen): ScreenReply => ({ kind: 'post', screen });

export const update = (screen: Screen): ScreenReply => ({ kind: 'update', screen });

export const refusal = (...lines: Lines): ScreenReply => ({ ...ephemeral([text(...lines)]), isRefusal: true });

export const postBoard = (result: Change | Refusal): Reply =>
  isRefusal(result) ? result : { kind: 'post', change: result };

/** For a button on a private message, which may be pressed long after its game has ended. That is no news for the channel. */
export const postLiveBoard = (t: Translator, result: Change | Refusal): Reply =>
  !isRefusal(result) && result.game.state === 'ended' ? refusal(t('refusal.alreadyOver')) : postBoard(result);

export const updateBoard = (result: Change | Refusal, box?: Box): Reply =>
  isRefusal(result) ? result : { kind: 'update', change: result, box };

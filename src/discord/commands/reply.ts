import type { Change } from '../../games/commit.js';
import { isRefusal, type Refusal } from '../../games/refusal.js';
import type { Box } from '../../rules/nested.js';
import type { Place } from '../interactions/responder.js';
import { type Lines, type Screen, text } from '../screens/parts.js';

export interface ScreenReply {
  readonly place: Place;
  readonly screen: Screen;
  /** It says no, though the reason is not one of the game's. */
  readonly isRefusal?: boolean;
  /** What to do, and to say instead, if Discord refuses the screen's emoji. */
  readonly onEmojiFault?: () => Promise<Screen>;
}

export interface BoardReply {
  readonly place: Exclude<Place, 'ephemeral'>;
  readonly change: Change;
  readonly box?: Box;
}

/** What a handler answers. It is a value: the router sends it. */
export type Reply = ScreenReply | BoardReply | Refusal;

/** Only the person who asked sees it. */
export const ephemeral = (screen: Screen): ScreenReply => ({ place: 'ephemeral', screen });

export const post = (screen: Screen): ScreenReply => ({ place: 'post', screen });

/** Replaces the clicked message. */
export const update = (screen: Screen): ScreenReply => ({ place: 'update', screen });

export const refusal = (...lines: Lines): ScreenReply => ({ ...ephemeral([text(...lines)]), isRefusal: true });

export const postBoard = (result: Change | Refusal): Reply =>
  isRefusal(result) ? result : { place: 'post', change: result };

export const updateBoard = (result: Change | Refusal, box?: Box): Reply =>
  isRefusal(result) ? result : { place: 'update', change: result, box };

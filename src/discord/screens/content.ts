import { RESTJSONErrorCodes } from 'discord-api-types/v10';
import type { Failure } from '../rest/response.js';
import type { Screen } from './parts.js';

/** What a message is to show. */
export interface Content {
  readonly screen: Screen;
  /** Makes the screen to send instead, if Discord refuses this one because of its emoji. */
  readonly onEmojiFault?: () => Promise<Screen>;
}

/** An emoji that was deleted, or that the bot may not use, makes Discord refuse the whole message with one of these. */
const EMOJI_FAULTS = [RESTJSONErrorCodes.InvalidFormBodyOrContentType, RESTJSONErrorCodes.UnknownEmoji];

export async function sendContent<Response extends { readonly ok: true } | Failure>(
  { screen, onEmojiFault }: Content,
  send: (screen: Screen) => Promise<Response>,
): Promise<Response> {
  const response = await send(screen);
  return response.ok || !onEmojiFault || !EMOJI_FAULTS.includes(response.code) ? response : send(await onEmojiFault());
}

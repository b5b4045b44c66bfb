// Turns a screen into the body of a request. Every message passes through here, so none can ping by accident.

import type { APIAllowedMentions, RESTPatchAPIChannelMessageJSONBody } from 'discord-api-types/v10';
import {
  ComponentType,
  MessageFlags,
  RESTJSONErrorCodes,
  type RESTPostAPIChannelMessageJSONBody,
} from 'discord-api-types/v10';
import type { Failure } from '../rest/response.js';
import type { Screen } from './parts.js';

/** What a message is to show. */
export interface Content {
  readonly screen: Screen;
  /** The people whom a new message pings. */
  readonly ping?: readonly string[];
  /** The people whose mentions an edit keeps. An edit notifies nobody, but without this their names may turn into ids. */
  readonly mentions?: readonly string[];
  /** Makes the screen to send instead, if Discord refuses this one because of its emoji. */
  readonly onEmojiFault?: () => Promise<Screen>;
}

/** A message without Components V2 holds this many rows of buttons. */
const MAX_PLAIN_ROWS = 5;

/** An emoji that was deleted, or that the bot may not use, makes Discord refuse the whole message with one of these. */
const EMOJI_FAULTS = [RESTJSONErrorCodes.InvalidFormBodyOrContentType, RESTJSONErrorCodes.UnknownEmoji];

export async function sendContent<Response extends { readonly ok: true } | Failure>(
  content: Content,
  send: (content: Content) => Promise<Response>,
): Promise<Response & { readonly hadEmojiFault?: boolean }> {
  const response = await send(content);
  if (response.ok || !content.onEmojiFault || !EMOJI_FAULTS.includes(response.code)) return response;
  return { ...(await send({ ...content, screen: await content.onEmojiFault() })), hadEmojiFault: true };
}

/**
 * A phone's notification shows nothing of Components V2, so a message that pings is a plain one, with its words in
 * `content`. Its first edit turns it into a card, and brings back any row of buttons that it had no room for.
 */
export function newMessageBody({ screen, ping = [] }: Content, isPrivate = false): RESTPostAPIChannelMessageJSONBody {
  const flags = isPrivate ? MessageFlags.Ephemeral : 0;
  if (ping.length === 0) {
    return { flags: flags | MessageFlags.IsComponentsV2, components: screen, allowed_mentions: allowing([]) };
  }
  const parts = screen.flatMap((part): Screen => (part.type === ComponentType.Container ? part.components : [part]));
  return {
    flags,
    content: parts.flatMap((part) => (part.type === ComponentType.TextDisplay ? part.content : [])).join('\n'),
    components: parts.filter(({ type }) => type === ComponentType.ActionRow).slice(0, MAX_PLAIN_ROWS),
    allowed_mentions: allowing(ping),
  };
}

/** The message may have been a plain one, and can become Components V2 only if the same edit empties its `content`. */
export const editBody = ({ screen, mentions = [] }: Content): RESTPatchAPIChannelMessageJSONBody => ({
  flags: MessageFlags.IsComponentsV2,
  content: null,
  components: screen,
  allowed_mentions: allowing(mentions),
});

/** An edit that changes nothing. */
export const keepingMentions = (userIds: readonly string[]): RESTPatchAPIChannelMessageJSONBody => ({
  allowed_mentions: allowing(userIds),
});

const allowing = (userIds: readonly string[]): APIAllowedMentions =>
  userIds.length > 0 ? { parse: [], users: [...userIds] } : { parse: [] };

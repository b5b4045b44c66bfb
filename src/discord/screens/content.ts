// Turns a screen into the body of a request. Every message passes through here, so none can ping by accident.

import {
  type APIAllowedMentions,
  ComponentType,
  MessageFlags,
  type RESTAPIAttachment,
  type RESTPatchAPIChannelMessageJSONBody,
  type RESTPostAPIChannelMessageJSONBody,
} from 'discord-api-types/v10';
import type { Screen } from './parts.js';

/** What a message is to show. Its files are in the screen: see files.ts. */
export interface Content {
  readonly screen: Screen;
  /** The people whom a new message pings. */
  readonly ping?: readonly string[];
  /** The people whose mentions an edit keeps. An edit notifies nobody, but without this their names may turn into ids. */
  readonly mentions?: readonly string[];
  /** Makes the screen to send instead, if Discord refuses this one because of its emoji. */
  readonly onEmojiFault?: () => Promise<Screen>;
}

export interface MadeFile {
  readonly name: string;
  readonly description?: string;
  readonly data: Buffer;
}

/** Content whose files have been made. They go up in the same request as its body. */
export interface ReadyContent extends Content {
  readonly files?: MadeFile[];
}

/** A message without Components V2 holds this many rows of buttons. */
const MAX_PLAIN_ROWS = 5;

/**
 * A phone's notification shows nothing of Components V2, so a message that pings is a plain one, with its words in
 * `content`. Its first edit turns it into a card, and brings back any row of buttons that it had no room for. A
 * picture stands between the words and the buttons.
 */
export function newMessageBody(
  { screen, ping = [], files }: ReadyContent,
  isPrivate = false,
): RESTPostAPIChannelMessageJSONBody {
  const flags = isPrivate ? MessageFlags.Ephemeral : 0;
  const common = { attachments: files?.map(attachmentOf), allowed_mentions: allowing(ping) };
  if (ping.length === 0) return { ...common, flags: flags | MessageFlags.IsComponentsV2, components: screen };
  const parts = screen.flatMap((part): Screen => (part.type === ComponentType.Container ? part.components : [part]));
  return {
    ...common,
    flags,
    content: parts.flatMap((part) => (part.type === ComponentType.TextDisplay ? part.content : [])).join('\n'),
    components: parts.filter(({ type }) => type === ComponentType.ActionRow).slice(0, MAX_PLAIN_ROWS),
  };
}

/**
 * The message may have been a plain one, and can become Components V2 only if the same edit empties its `content`. It
 * would also keep its earlier files, unless `attachments` lists the ones that it is to have.
 */
export const editBody = ({ screen, mentions = [], files = [] }: ReadyContent): RESTPatchAPIChannelMessageJSONBody => ({
  flags: MessageFlags.IsComponentsV2,
  content: null,
  attachments: files.map(attachmentOf),
  components: screen,
  allowed_mentions: allowing(mentions),
});

/** An edit that changes nothing. */
export const keepingMentions = (userIds: readonly string[]): RESTPatchAPIChannelMessageJSONBody => ({
  allowed_mentions: allowing(userIds),
});

/** The id of a new attachment is its place among the request's files. */
const attachmentOf = ({ name, description }: MadeFile, id: number): RESTAPIAttachment => ({
  id,
  filename: name,
  description,
});

const allowing = (userIds: readonly string[]): APIAllowedMentions =>
  userIds.length > 0 ? { parse: [], users: [...userIds] } : { parse: [] };

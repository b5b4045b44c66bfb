// Turns a screen into the body and the files of a request. Every message passes through here, so none can ping by
// accident.

import {
  type APIAllowedMentions,
  type APIFileComponent,
  type APIMediaGalleryComponent,
  ComponentType,
  MessageFlags,
  type RESTAPIAttachment,
  type RESTPatchAPIChannelMessageJSONBody,
  type RESTPostAPIChannelMessageJSONBody,
} from 'discord-api-types/v10';
import { type Screen, text } from './parts.js';

/** What a message is to show. Its files are in the screen, with the components that show them. */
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
  if (ping.length === 0) return { flags: flags | MessageFlags.IsComponentsV2, components: screen, ...common };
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

// Components that show a file. Each brings its file along, so a screen stays a list of components, and no file can be
// sent without being shown. Each also has a text that takes its place where the file cannot be uploaded.

export interface Upload {
  /** Letters, digits, `_`, `-` and `.` only. It must be unique within its message. */
  readonly name: string;
  /** The alt text of a picture. */
  readonly description?: string;
  /** Is called only if the file is to be sent. Returns `undefined` if the file cannot be made. */
  make(): Buffer | undefined;
  readonly fallback: string;
}

/** `JSON.stringify` skips a symbol, so what is kept under this one stays out of a request's body. */
const UPLOAD = Symbol('upload');

interface HasUpload {
  readonly [UPLOAD]: Upload;
}

/** A file to download. */
export const attachedFile = (name: string, data: Buffer, fallback: string): APIFileComponent & HasUpload => ({
  type: ComponentType.File,
  file: { url: `attachment://${name}` },
  [UPLOAD]: { name, make: () => data, fallback },
});

/** Discord's limit. */
const MAX_ALT_TEXT = 1024;

export function attachedPicture(upload: Required<Upload>): APIMediaGalleryComponent & HasUpload {
  const description = [...upload.description].slice(0, MAX_ALT_TEXT).join('');
  return {
    type: ComponentType.MediaGallery,
    items: [{ media: { url: `attachment://${upload.name}` }, description }],
    [UPLOAD]: { ...upload, description },
  };
}

const hasUpload = (part: object): part is HasUpload => UPLOAD in part;

export const uploadsIn = (screen: Screen): Upload[] =>
  screen.flatMap((part) => {
    if (part.type === ComponentType.Container) return uploadsIn(part.components);
    return hasUpload(part) ? [part[UPLOAD]] : [];
  });

/** The same screen, with a text in the place of each file. */
export function withoutUploads(screen: Screen): Screen {
  const replaced = <Part extends object>(part: Part) => (hasUpload(part) ? text(part[UPLOAD].fallback) : part);
  return screen.map((part) =>
    part.type === ComponentType.Container ? { ...part, components: part.components.map(replaced) } : replaced(part),
  );
}

// Discord refuses a whole message because of one emoji or one file. The message is then sent again without it.

import { RESTJSONErrorCodes } from 'discord-api-types/v10';
import { timedCache } from '../../support/cache.js';
import { type Clock, MINUTE } from '../../support/time.js';
import type { Failure } from '../rest/response.js';
import {
  type Content,
  type MadeFile,
  type ReadyContent,
  type Upload,
  uploadsIn,
  withoutUploads,
} from '../screens/content.js';

/** An emoji that was deleted, or that the bot may not use, is refused with one of these. */
const EMOJI_FAULTS = [RESTJSONErrorCodes.InvalidFormBodyOrContentType, RESTJSONErrorCodes.UnknownEmoji];

/** Discord has many codes for an upload that it refuses, so any refusal may be one, except for these. */
const OTHER_FAULTS = [
  RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged,
  RESTJSONErrorCodes.InvalidActionOnArchivedThread,
  RESTJSONErrorCodes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached,
  RESTJSONErrorCodes.MissingAccess,
  RESTJSONErrorCodes.ThreadLocked,
];

const mayBeUploadFault = ({ status, code }: Failure): boolean =>
  [400, 403, 413].includes(status) && !OTHER_FAULTS.includes(code);

/** A file that Discord has refused in a channel is left out for this long, so that not every click needs two requests. */
const UPLOAD_RETRY_MS = 10 * MINUTE;

interface Destination {
  readonly channelId: string;
  /** Whether the bot has Attach Files there. If that is not known, an upload is tried. */
  readonly canAttach: boolean | undefined;
}

type Outcome = { readonly ok: true } | Failure;

export class Fallbacks {
  readonly #refusedUploads;

  constructor(clock: Clock) {
    this.#refusedUploads = timedCache<true>(clock, UPLOAD_RETRY_MS);
  }

  /** Calls `request` with the content and then, for as long as Discord refuses, with plainer forms of it. */
  async send<Response extends Outcome>(
    content: Content,
    destination: Destination,
    request: (content: ReadyContent) => Promise<Response>,
  ): Promise<Response & { readonly hadEmojiFault?: boolean }> {
    const response = await this.#sendWithFiles(content, destination, request);
    if (response.ok || !content.onEmojiFault || !EMOJI_FAULTS.includes(response.code)) return response;
    const withLetters = { ...content, screen: await content.onEmojiFault() };
    return { ...(await this.#sendWithFiles(withLetters, destination, request)), hadEmojiFault: true };
  }

  async #sendWithFiles<Response extends Outcome>(
    content: Content,
    { channelId, canAttach }: Destination,
    request: (content: ReadyContent) => Promise<Response>,
  ): Promise<Response> {
    const uploads = uploadsIn(content.screen);
    if (uploads.length === 0) return request(content);

    const inText = { ...content, screen: withoutUploads(content.screen) };
    const key = [channelId, ...uploads.map(({ name }) => name)].join(' ');
    const files = canAttach === false || this.#refusedUploads.has(key) ? undefined : makeAll(uploads);
    if (!files) return request(inText);

    const response = await request({ ...content, files });
    if (response.ok || !mayBeUploadFault(response)) return response;
    const secondResponse = await request(inText);
    // Only now is it certain that the upload was at fault.
    if (secondResponse.ok) this.#refusedUploads.set(key, true);
    return secondResponse;
  }
}

function makeAll(uploads: readonly Upload[]): MadeFile[] | undefined {
  const files: MadeFile[] = [];
  for (const { name, description, make } of uploads) {
    const data = make();
    if (!data) return undefined;
    files.push({ name, description, data });
  }
  return files;
}

// Components that show a file. Each brings its file along, so a screen stays a list of components, and no file can be
// sent without being shown. Each also has a text that takes its place where the file cannot be uploaded.

import { type APIFileComponent, type APIMediaGalleryComponent, ComponentType } from 'discord-api-types/v10';
import { type Screen, text } from './parts.js';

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

/** Discord's own limit for a nickname or a display name. */
const MAX_LENGTH = 32;

/** Control characters, line breaks, halves of a character, and the marks that change the direction of text. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\p{Bidi_Control}]/gu;

const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}\u2800]/u;

/** A display name as one line that any database can store, or `undefined` if nothing of it can be seen. */
export function cleanName(name: string): string | undefined {
  const cleaned = [...name.replace(UNPRINTABLE, '').trim()].slice(0, MAX_LENGTH).join('').trimEnd();
  return VISIBLE.test(cleaned) ? cleaned : undefined;
}

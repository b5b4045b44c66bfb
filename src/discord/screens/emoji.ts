import type { APIMessageComponentEmoji } from 'discord-api-types/v10';

const CUSTOM_EMOJI = /^<(a?):(\w{2,32}):(\d{17,20})>$/;
const STANDARD_EMOJI = /^\p{RGI_Emoji}$/v;

/** One emoji as Discord sends it, or `undefined`. Some keyboards leave off, or add, the mark that makes a sign one. */
export function parseEmoji(typed: string): string | undefined {
  const emoji = typed.trim();
  if (CUSTOM_EMOJI.test(emoji)) return emoji;
  return [emoji, `${emoji}\uFE0F`, emoji.replace(/\uFE0F$/, '')].find((form) => STANDARD_EMOJI.test(form));
}

export function buttonEmoji(emoji: string): APIMessageComponentEmoji {
  const [, animated, name, id] = CUSTOM_EMOJI.exec(emoji) ?? [];
  return id ? { id, name, animated: animated === 'a' } : { name: emoji };
}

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

/** `#ff8800`, `ff8800`, `0xFF8800` or `#f80`. Three bare digits could as well be a number, and are refused. */
export function parseColor(typed: string): number | undefined {
  const [, long, short] = /^(?:(?:#|0x)?([\da-f]{6})|#([\da-f]{3}))$/i.exec(typed.normalize('NFKC').trim()) ?? [];
  const hex = long ?? short?.replace(/./g, '$&$&');
  return hex === undefined ? undefined : Number.parseInt(hex, 16);
}

export const writeColor = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;

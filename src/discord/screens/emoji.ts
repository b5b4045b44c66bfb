import type { APIMessageComponentEmoji } from 'discord-api-types/v10';

const CUSTOM_EMOJI = /^<(a?):(\w{2,32}):(\d{17,20})>$/;

/** As a literal, this pattern would make every start of the bot spend 15 ms on listing all emoji. */
const STANDARD_EMOJI = '^\\p{RGI_Emoji}$';

/** One emoji as Discord sends it, or `undefined`. Some keyboards leave off, or add, the mark that makes a sign one. */
export function parseEmoji(typed: string): string | undefined {
  const emoji = typed.trim();
  if (CUSTOM_EMOJI.test(emoji)) return emoji;
  const standard = new RegExp(STANDARD_EMOJI, 'v');
  return [emoji, `${emoji}\uFE0F`, emoji.replace(/\uFE0F$/, '')].find((form) => standard.test(form));
}

export function buttonEmoji(emoji: string): APIMessageComponentEmoji {
  const [, animated, name, id] = CUSTOM_EMOJI.exec(emoji) ?? [];
  return id ? { id, name, animated: animated === 'a' } : { name: emoji };
}

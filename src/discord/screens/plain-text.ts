/** Discord's markdown, mentions, links and emoji are all made of ASCII punctuation, and a backslash disarms any of it. */
const PUNCTUATION = /[!-/:-@[-`{-~]/g;

/** The blocks that Unicode keeps for scripts that run from right to left. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

const [ISOLATE, END_OF_ISOLATE] = ['\u2068', '\u2069'];

/** Makes a name that `cleanName` has passed show as it is written, and leave the rest of its line alone. */
export function plainText(name: string): string {
  const escaped = name.replace(PUNCTUATION, '\\$&');
  // Numbers that follow an Arabic or Hebrew name would otherwise be drawn in front of it.
  return RIGHT_TO_LEFT.test(name) ? `${ISOLATE}${escaped}${END_OF_ISOLATE}` : escaped;
}

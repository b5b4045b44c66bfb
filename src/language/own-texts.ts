import { type Locales, readTexts } from './languages.js';
import { PLACEHOLDER, type Text, type TextKey, type Texts } from './translator.js';

/** The texts of one language as a host gave them, before any check. */
export interface GivenTexts {
  /** Where the host will find them, such as a file's name. Every problem starts with it. */
  readonly source: string;
  readonly code: string;
  readonly texts: unknown;
}

const PLURAL_FORMS = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** Anything in braces, so that `{ player }` and `{{player}}` are refused instead of being shown to players. */
const IN_BRACES = /\{+[^{}]*\}+/g;

/** Placeholders that are filled in although the English text does without them. */
const SPARE_PLACEHOLDERS: Partial<Record<TextKey, string[]>> = {
  'board.win': ['{loser}'],
  'invitation.open': ['{opponent}'],
};

/** A host's translation of release 1.1 has these too. The bot no longer shows them, which is no reason not to start. */
const RETIRED_KEYS = ['hint.unsolved', 'review.unsolved', 'tournament.roundsByPlayers', 'tournament.legend.out'];

/** Discord's limits for a menu entry, a button, and a description or choice in a command. The first match counts. */
const MAX_LENGTHS: [keys: RegExp, length: number][] = [
  [/^command\.menu$/, 32],
  [/^button\./, 80],
  // A thread's name has 100 characters, of which a person's name takes up to 32.
  [/^thread\.name$/, 70],
  [/^(command|option|variant|level|style|pace|first|language)\.|^leaderboard\.(rating|month|puzzle)$/, 100],
];

/** Any other text shares a message of 4,000 characters with several more. */
const MAX_LENGTH = 600;

/** A file from another program has a problem in every line, and the first few say enough. */
const MAX_PROBLEMS = 20;

/** Checks a host's own texts against the English ones. The locales are fit for use only if there is no problem. */
export function checkLocales(given: readonly GivenTexts[]): { locales: Locales; problems: string[] } {
  const english = readTexts('en');
  const locales: Record<string, Texts> = {};
  const problems: string[] = [];
  for (const { source, code, texts } of given) {
    const language = languageOf(code);
    if (!language) {
      problems.push(`${source}: "${code}" is not the code of a language. Use one such as de, sv-SE or pt-BR.`);
    } else if (locales[language]) {
      problems.push(`${source}: The language ${language} is given twice. Keep one.`);
    } else if (!isObject(texts)) {
      problems.push(`${source}: The texts must be an object, such as { "button.resign": "Give up" }.`);
    } else {
      const entries = Object.entries(texts).filter(([key, text]) => !isBlank(text) && !RETIRED_KEYS.includes(key));
      locales[language] = structuredClone(Object.fromEntries(entries.filter(([, text]) => isText(text))));
      for (const [key, text] of entries) {
        const problem = problemOf(key, text, english);
        if (problem) problems.push(`${source}: "${key}" ${problem}`);
      }
    }
  }
  const unlisted = problems.splice(MAX_PROBLEMS).length;
  return { locales, problems: unlisted > 0 ? [...problems, `… and ${unlisted} more.`] : problems };
}

/** The usual spelling of a code such as `pt_br`, if it names a language. */
function languageOf(code: string): string | undefined {
  const tag = code.trim().replace('_', '-');
  return /^[a-z]{2,3}(-([a-z]{2}|[a-z]{4}|\d{3}))?$/i.test(tag)
    ? Intl.PluralRules.supportedLocalesOf(tag)[0]
    : undefined;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Translation tools leave a text blank until it has been translated. */
const isBlank = (text: unknown): boolean =>
  typeof text === 'string' ? !text.trim() : text === undefined || text === null;

const formsOf = (text: unknown): unknown[] => (isObject(text) ? Object.values(text) : [text]);

const isText = (text: unknown): text is Text =>
  formsOf(text).every((form) => typeof form === 'string' && !isBlank(form));

/** What is wrong with a text, as the rest of a sentence that starts with its key. */
function problemOf(key: string, text: unknown, english: Texts): string | undefined {
  if (!Object.hasOwn(english, key)) {
    const example = isObject(text) && Object.keys(english).find((known) => known.startsWith(`${key}.`));
    return example
      ? `is not a key. Write each key whole, such as "${example}".`
      : 'is not a key. The file locales/en.json has them all.';
  }
  const original = formsOf(english[key as TextKey]).join(' ');
  const known = new Set([...(original.match(PLACEHOLDER) ?? []), ...(SPARE_PLACEHOLDERS[key as TextKey] ?? [])]);
  if (isObject(english[key as TextKey])) known.add('{count}');

  if (isObject(text)) {
    if (!known.has('{count}')) return 'has no {count}, so it must be one text in quotes.';
    const unknownForm = Object.keys(text).find((form) => !PLURAL_FORMS.includes(form));
    if (unknownForm) return `has the plural form "${unknownForm}", but the forms are ${PLURAL_FORMS.join(', ')}.`;
    if (!text.other) return 'needs the plural form "other".';
  }
  if (!isText(text)) return isObject(text) ? 'needs a text in each of its plural forms.' : 'must be a text in quotes.';

  known.add('{command}');
  const maxLength = MAX_LENGTHS.find(([keys]) => keys.test(key))?.[1] ?? MAX_LENGTH;
  for (const form of formsOf(text).map(String)) {
    const unknown = form.match(IN_BRACES)?.find((placeholder) => !known.has(placeholder));
    if (unknown) return `has the unknown placeholder ${unknown}. It takes ${[...known].join(', ')}.`;
    if (form.length > maxLength) return `has ${form.length} characters, but there is room for ${maxLength}.`;
  }
  return undefined;
}

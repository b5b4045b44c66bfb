import { readdirSync, readFileSync } from 'node:fs';
import { builtFile } from '../support/package.js';
import { CommandMentions, type Texts, type Translator, translatorOf } from './translator.js';

const FALLBACK = 'en';

export const DEFAULT_COMMAND = 'tictactoe';

/** Discord's rule for a command's name, with room left for `-admin`. */
export const COMMAND_NAME = {
  pattern: /^[-_\p{Ll}\p{Lm}\p{Lo}\p{N}]{1,26}$/u,
  takes: '1 to 26 lower-case letters, digits, - or _',
};

/** A host's own texts, by the code of their language, such as `sv-SE`. A language may lack any of its texts. */
export type Locales = Readonly<Record<string, Texts>>;

export interface Wording {
  /** The name of the slash command, which texts refer to as `{command}`. */
  readonly command?: string;
  /** Texts that replace the built-in ones, in every language. */
  readonly texts?: Texts;
  readonly locales?: Locales;
}

/** Reads a built-in language from its file. */
export const readTexts = (language: string): Texts =>
  JSON.parse(readFileSync(builtFile(`locales/${language}.json`), 'utf8'));

/** The languages in `locales/` and the host's own. A file is read when its language is first needed. */
export class Languages {
  /** The host's new languages, and then the built-in ones. */
  readonly codes: readonly string[];
  readonly #builtIn = readdirSync(builtFile('locales'))
    .filter((file) => file.endsWith('.json'))
    .map((file) => file.slice(0, -'.json'.length))
    .sort();
  readonly #english = readTexts(FALLBACK);
  readonly mentions: CommandMentions;
  /** The translators made so far, by locale. Discord has about thirty locales, so the map stays small. */
  readonly #translators = new Map<string, Translator>();
  readonly #wording: Wording;

  constructor(wording: Wording = {}) {
    this.#wording = wording;
    this.mentions = new CommandMentions(wording.command ?? DEFAULT_COMMAND);
    const added = Object.keys(wording.locales ?? {}).filter((code) => !this.#builtIn.includes(code));
    this.codes = [...added.sort(), ...this.#builtIn];
  }

  /**
   * The code of the language for a locale such as `es-419` or `pt_BR.UTF-8`. Without an exact match, it is a language
   * with the same first part, and preferably a built-in one, since that has every text.
   */
  find(locale: string): string | undefined {
    if (this.codes.includes(locale)) return locale;
    return nearest(locale, this.#builtIn) ?? nearest(locale, this.codes);
  }

  /** The translator for a locale. A locale or a text that has no translation falls back to English. */
  translator(locale: string = FALLBACK): Translator {
    const translator = this.#translators.get(locale) ?? this.#load(locale);
    this.#translators.set(locale, translator);
    return translator;
  }

  /** Locales that map to the same language share one translator. */
  #load(locale: string): Translator {
    const language = this.find(locale) ?? FALLBACK;
    if (language !== locale) return this.translator(language);
    const { texts: reworded, locales = {} } = this.#wording;
    const base = nearest(language, this.#builtIn);
    // Each line overrides the lines above it, so the text that was written for the fewest readers wins.
    const texts: Texts = {
      ...this.#english,
      ...locales[FALLBACK],
      ...(base && base !== FALLBACK && readTexts(base)),
      ...reworded,
      ...locales[familyOf(language)],
      ...(base && locales[base]),
      ...(language !== base && { 'language.name': nameOf(language) }),
      ...locales[language],
    };
    return translatorOf(language, texts, this.mentions);
  }
}

const familyOf = (code: string): string => code.replace(/-.*/, '');

function nearest(locale: string, codes: readonly string[]): string | undefined {
  // Hong Kong and Macau write the traditional characters, as Taiwan does.
  const [family, region] = locale
    .toLowerCase()
    .replace(/^zh[-_](hk|mo|hant)/, 'zh-tw')
    .split(/[-_.@]/);
  const relatives = codes.filter((code) => familyOf(code) === family);
  return relatives.find((code) => code.toLowerCase() === `${family}-${region}`) ?? relatives[0];
}

/** What a language calls itself. */
const nameOf = (code: string): string => new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code;

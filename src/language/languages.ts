import { readdirSync, readFileSync } from 'node:fs';
import { type Texts, type Translator, translatorOf } from './translator.js';

const FOLDER = new URL('../../locales/', import.meta.url);
const FALLBACK = 'en';

export const DEFAULT_COMMAND = 'tictactoe';

export interface Wording {
  /** The name of the slash command, which texts refer to as `{command}`. */
  readonly command?: string;
  /** Texts that replace the built-in ones, in every language. */
  readonly texts?: Texts;
}

/** Every language falls back to English, so the files are kept once they are parsed. */
const parsed = new Map<string, Texts>();

export function readTexts(language: string): Readonly<Texts> {
  const texts = parsed.get(language) ?? JSON.parse(readFileSync(new URL(`${language}.json`, FOLDER), 'utf8'));
  parsed.set(language, texts);
  return texts;
}

/** The languages in `locales/`, each named after its file and read when first needed. */
export class Languages {
  readonly codes: readonly string[] = readdirSync(FOLDER)
    .filter((file) => file.endsWith('.json'))
    .map((file) => file.slice(0, -'.json'.length))
    .sort();
  /** The ids of the registered commands, by name. Texts mention those commands in a form that can be tapped. */
  readonly commandIds = new Map<string, string>();
  /** The translators made so far, by locale. Discord has about thirty locales, so the map stays small. */
  readonly #translators = new Map<string, Translator>();
  readonly #wording: Wording;

  constructor(wording: Wording = {}) {
    this.#wording = wording;
  }

  /**
   * The code of the language for a locale such as `es-419` or `pt_BR.UTF-8`. Without an exact match, it is a language
   * with the same first part.
   */
  find(locale: string): string | undefined {
    if (this.codes.includes(locale)) return locale;
    const [family, region] = locale.toLowerCase().split(/[-_.@]/);
    const relatives = this.codes.filter((code) => code.split('-')[0] === family);
    return relatives.find((code) => code.toLowerCase() === `${family}-${region}`) ?? relatives[0];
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
    const { command = DEFAULT_COMMAND, texts: reworded } = this.#wording;
    const texts = { ...readTexts(FALLBACK), ...readTexts(language), ...reworded };
    return translatorOf(language, texts, { command }, this.commandIds);
  }
}

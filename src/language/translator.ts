import type english from '../../locales/en.json';

export type TextKey = keyof typeof english;

/** A text with `{placeholders}`, or one for each plural form of its `{count}`. */
export type Text = string | Partial<Record<Intl.LDMLPluralRule, string>>;

export type Texts = Partial<Record<TextKey, Text>>;

export type Values = Readonly<Record<string, string | number>>;

/** Gives a text in one language, with its placeholders filled. */
export type Translator = (key: TextKey, values?: Values) => string;

export const PLACEHOLDER = /\{(\w+)\}/g;

/** `shared` holds values that any text may use, such as the command's name. */
export function translatorOf(language: string, texts: Texts, shared: Values): Translator {
  const plurals = new Intl.PluralRules(language);
  return (key, values) => {
    const text = texts[key] ?? key;
    const template = typeof text === 'string' ? text : (text[plurals.select(Number(values?.count))] ?? text.other);
    // One pass, so that a value which looks like a placeholder stays as it is.
    return (template ?? key).replace(PLACEHOLDER, (whole, name: string) =>
      String(values?.[name] ?? shared[name] ?? whole),
    );
  };
}

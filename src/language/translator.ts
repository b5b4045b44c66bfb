import type english from '../../locales/en.json';
import type { CommandMentions } from './command-mentions.js';

export type TextKey = keyof typeof english;

/** A text with `{placeholders}`, or one for each plural form of its `{count}`. */
export type Text = string | Partial<Record<Intl.LDMLPluralRule, string>>;

export type Texts = Partial<Record<TextKey, Text>>;

export type Values = Readonly<Record<string, string | number>>;

/** Gives a text in one language, with its placeholders filled. */
export type Translator = (key: TextKey, values?: Values) => string;

export const PLACEHOLDER = /\{(\w+)\}/g;

export function translatorOf(language: string, texts: Texts, mentions: CommandMentions): Translator {
  /** Any text may use these values. */
  const shared: Values = { command: mentions.command };
  // The first plural rules in a process load much of ICU's data, so they wait for a text that needs them.
  let plurals: Intl.PluralRules | undefined;
  const formOf = (count: unknown): Intl.LDMLPluralRule => {
    plurals ??= new Intl.PluralRules(language);
    return plurals.select(Number(count));
  };
  // Each template is split once and cached, with plain text at the even indexes and placeholder names at the odd ones.
  // Values are inserted after the split, so a value that looks like a placeholder stays as it is.
  const pieces = new Map<string, string[]>();
  return (key, values) => {
    const text = texts[key] ?? key;
    const form = typeof text === 'string' ? text : (text[formOf(values?.count)] ?? text.other ?? key);
    const template = mentions.applyTo(form);
    if (!pieces.has(template)) pieces.set(template, template.split(PLACEHOLDER));
    let filled = '';
    pieces.get(template)?.forEach((piece, index) => {
      filled += index % 2 === 0 ? piece : (values?.[piece] ?? shared[piece] ?? `{${piece}}`);
    });
    return filled;
  };
}

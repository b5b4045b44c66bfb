// Fills a language's texts with values, and with mentions of the bot's commands.

import type english from '../../locales/en.json';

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

/** A subcommand with no options, as texts write it: `/{command} start` in backticks. The help fills in `{name}`. */
const SUBCOMMAND = /`\/\{command\}(-admin)? ([a-z-]+|\{name\})`/g;

/** Any mention of a command, with or without options. */
const COMMAND = /\/\{command\}(-admin)?/g;

const AFTER_SENTENCE = /(?<=[.!?] |[。！？\n])/;

/** What is known of the bot's commands, and so how texts mention them. Both collections go by a command's name. */
export class CommandMentions {
  /** With its id, a command becomes a mention that Discord lets the reader tap. */
  readonly ids = new Map<string, string>();
  /** The commands that a host has not registered. A sentence that recommends one of them is left out. */
  readonly unregistered = new Set<string>();
  readonly command: string;

  constructor(command: string) {
    this.command = command;
  }

  /** The text as it holds now, with its other placeholders still to be filled. */
  applyTo(text: string): string {
    if (!text.includes('/{command}')) return text;
    const isTrue = (sentence: string): boolean =>
      [...sentence.matchAll(COMMAND)].every(([, suffix = '']) => !this.unregistered.has(this.command + suffix));
    const kept = this.unregistered.size === 0 ? text : text.split(AFTER_SENTENCE).filter(isTrue).join('').trim();
    return kept.replace(SUBCOMMAND, (written, suffix = '', subcommand) => {
      const id = this.ids.get(this.command + suffix);
      return id ? `</${this.command}${suffix} ${subcommand}:${id}>` : written;
    });
  }
}

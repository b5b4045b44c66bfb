// This file asks the player questions and reads the answers, and shows the menu between games.
import { createInterface, type Interface } from 'node:readline';
import type { Translator } from '../language/translator.js';
import { isSolved } from '../opponents/analysis.js';
import { LEVELS, type Level } from '../opponents/levels.js';
import { VARIANTS, type Variant } from '../rules/variants.js';
import { type Terminal, write, writeLines } from './streams.js';

const QUIT_WORDS = ['q', 'quit', 'exit'];

export const isHelp = (answer: string): boolean => answer === 'help' || answer === '?';

/** Asks questions and reads the answers, from a person at a keyboard or from a pipe. */
export class Dialogue {
  readonly #stdout: Terminal['stdout'];
  readonly #readline: Interface;
  /** An iterator keeps the lines that arrive before their question, which `readline.question` would lose. */
  readonly #answers: AsyncIterator<string>;
  readonly #isInteractive: boolean;
  #isOpen = true;

  constructor({ stdin, stdout }: Terminal) {
    this.#stdout = stdout;
    this.#isInteractive = Boolean(stdin.isTTY && stdout.isTTY);
    // At a keyboard, readline closes itself on Ctrl-C and Ctrl-D.
    this.#readline = createInterface({
      input: stdin,
      output: stdout,
      terminal: this.#isInteractive,
      crlfDelay: Infinity,
    });
    this.#readline.on('error', () => this.close());
    this.#readline.once('close', () => {
      this.#isOpen = false;
    });
    this.#answers = this.#readline[Symbol.asyncIterator]();
  }

  say(...lines: string[]): Promise<void> {
    return writeLines(this.#stdout, lines);
  }

  /**
   * Returns the next line in lower case, with its full-width characters and spaces normalized. Returns `undefined` if
   * the player quits, or the input ends.
   */
  async ask(question: string): Promise<string | undefined> {
    if (this.#isInteractive && this.#isOpen) {
      this.#readline.setPrompt(`${question} `);
      this.#readline.prompt();
    } else {
      await write(this.#stdout, `${question} `);
    }
    const { done, value } = await this.#answers.next();
    // The terminal has echoed no Enter key in these cases, so the prompt's line still has to be ended.
    if (done || !this.#isInteractive) await this.say('');
    if (done) return undefined;
    const answer = value.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();
    return QUIT_WORDS.includes(answer) ? undefined : answer;
  }

  close(): void {
    this.#readline.close();
  }
}

/** What the menu can change between games. */
export interface Choices {
  readonly variant: Variant;
  /** There is no level when two people play, because there is no bot. */
  readonly level: Level | undefined;
}

/** Shows the menu until the player starts a game, and resolves to their choices, or to `undefined` if they leave. */
export async function askMenu(t: Translator, dialogue: Dialogue, initial: Choices): Promise<Choices | undefined> {
  let choices: Choices | undefined = initial;
  while (choices) {
    const { variant, level }: Choices = choices;
    const entries = [
      t('terminal.menu.play'),
      t('terminal.menu.variant', { variant: t(`variant.${variant}`) }),
      ...(level ? [t('terminal.menu.level', { level: levelLabel(t, variant, level) })] : []),
    ];
    await dialogue.say(t('terminal.title'));
    const number = await askNumber(t, dialogue, entries, t('terminal.menu.leave'));
    if (!number) return undefined;
    if (number === 1) return choices;
    choices = await (number === 2 ? askVariant : askLevel)(t, dialogue, choices);
    await dialogue.say('');
  }
  return undefined;
}

export const levelLabel = (t: Translator, variant: Variant, level: Level): string =>
  t(`level.${level === 'perfect' && !isSolved(variant) ? 'strongest' : level}`);

export const ruleOf = (t: Translator, variant: Variant): string =>
  t('terminal.rule', { variant: t(`variant.${variant}`), rule: t(`rule.${variant}`) });

async function askVariant(t: Translator, dialogue: Dialogue, choices: Choices): Promise<Choices | undefined> {
  const entries = VARIANTS.map((variant) => ruleOf(t, variant));
  const number = await askNumber(t, dialogue, entries, t('button.back'));
  return number === undefined ? undefined : { ...choices, variant: VARIANTS[number - 1] ?? choices.variant };
}

async function askLevel(t: Translator, dialogue: Dialogue, choices: Choices): Promise<Choices | undefined> {
  const entries = LEVELS.map((level) => levelLabel(t, choices.variant, level));
  const number = await askNumber(t, dialogue, entries, t('button.back'));
  return number === undefined ? undefined : { ...choices, level: LEVELS[number - 1] ?? choices.level };
}

/** Lists the entries from 1, and the way out as 0. Resolves to the number typed, or to `undefined` if the player quits. */
export async function askNumber(
  t: Translator,
  dialogue: Dialogue,
  entries: string[],
  wayOut: string,
): Promise<number | undefined> {
  await dialogue.say(...entries.map((entry, index) => `  ${index + 1}  ${entry}`), `  0  ${wayOut}`);
  while (true) {
    const answer = await dialogue.ask(t('terminal.menu.choose'));
    if (answer === undefined) return undefined;
    if (/^\d$/.test(answer) && Number(answer) <= entries.length) return Number(answer);
    await dialogue.say(t('terminal.menu.refused', { last: entries.length }));
    if (isHelp(answer)) await dialogue.say(t('terminal.howToMove'), t('terminal.words'));
  }
}

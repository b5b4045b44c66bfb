import type { Translator } from '../language/translator.js';
import { isSolved } from '../opponents/analysis.js';
import { LEVELS, type Level } from '../opponents/levels.js';
import { VARIANTS, type Variant } from '../rules/variants.js';
import { type Dialogue, isHelp } from './dialogue.js';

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
      ...(level ? [t('terminal.menu.level', { level: levelName(t, variant, level) })] : []),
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

export const levelName = (t: Translator, variant: Variant, level: Level): string =>
  t(`level.${level === 'perfect' && !isSolved(variant) ? 'strongest' : level}`);

export const ruleOf = (t: Translator, variant: Variant): string =>
  t('terminal.rule', { variant: t(`variant.${variant}`), rule: t(`rule.${variant}`) });

async function askVariant(t: Translator, dialogue: Dialogue, choices: Choices): Promise<Choices | undefined> {
  const entries = VARIANTS.map((variant) => ruleOf(t, variant));
  const number = await askNumber(t, dialogue, entries, t('button.back'));
  return number === undefined ? undefined : { ...choices, variant: VARIANTS[number - 1] ?? choices.variant };
}

async function askLevel(t: Translator, dialogue: Dialogue, choices: Choices): Promise<Choices | undefined> {
  const entries = LEVELS.map((level) => levelName(t, choices.variant, level));
  const number = await askNumber(t, dialogue, entries, t('button.back'));
  return number === undefined ? undefined : { ...choices, level: LEVELS[number - 1] ?? choices.level };
}

/** Lists the entries from 1, and the way out as 0. Resolves to the number typed, or to `undefined` if the player quits. */
async function askNumber(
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

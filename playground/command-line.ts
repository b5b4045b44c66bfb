// Reads and completes a typed line, such as `/tictactoe start opponent:@Bob`. Discord's Apps menu has no place on the
// page, so a line that begins with a person, such as `@Bob`, stands for it. Both the server and the page load this file.
import { ApplicationCommandOptionType as OptionType } from 'discord-api-types/v10';
import type { Choice, Command, Option, Refused, User, View } from './view.js';

type Offer = Pick<View, 'commands' | 'members' | 'bot'>;

export interface Invocation {
  readonly command: Command;
  readonly values: ReadonlyMap<Option, Choice['value']>;
  /** Whose Apps menu it is. */
  readonly target?: User;
}

export interface Suggestion {
  readonly title: string;
  readonly detail: string;
  /** The whole line, once the suggestion is taken. */
  readonly line: string;
}

/** An option's name as it was typed, and the text that follows its colon. */
interface Field {
  readonly name: string;
  readonly option: Option | undefined;
  readonly text: string;
}

export function readLine(typed: string, offer: Offer): Invocation | Refused {
  const line = typed.trim();
  if (line.startsWith('@')) return readMenuLine(line, offer);
  if (!line.startsWith('/')) return { refusal: 'The bot reads only commands. Type / to see them.' };
  const found = findCommand(line, offer);
  if (!found) return { refusal: `There is no command ${line.split(/\s+/, 2).join(' ')}. Type / to see them all.` };
  const { command, rest } = found;
  if (command.whyHidden) return { refusal: command.whyHidden };

  const values = new Map<Option, Choice['value']>();
  for (const { name, option, text } of fieldsOf(rest, command)) {
    if (!option) return { refusal: describeUnknownOption(command, name || text.trim()) };
    if (values.has(option)) return { refusal: `${option.name} is given twice.` };
    const value = readValue(option, text.trim());
    if (value === undefined) return { refusal: `${option.name} takes ${describeValues(option)}.` };
    values.set(option, value);
  }
  const missing = command.options.find((option) => option.isRequired && !values.has(option));
  if (missing) return { refusal: `/${command.name} needs ${missing.name}, which takes ${describeValues(missing)}.` };
  return { command, values };
}

export function suggest(typed: string, offer: Offer): Suggestion[] {
  const line = typed.trimStart();
  if (line.startsWith('@')) {
    return menuEntries(offer)
      .filter((entry) => fold(entry.line).startsWith(fold(line)))
      .map(({ line, target, command }) => ({
        title: `@${target.name}`,
        detail: `Apps › ${command.description}`,
        line,
      }));
  }
  if (!line.startsWith('/')) return [];
  const found = findCommand(line, offer);
  if (!found?.rest) return suggestCommands(line, offer);
  if (found.command.whyHidden) return [];

  const fields = fieldsOf(found.rest, found.command);
  const last = fields.at(-1);
  const values = last?.option ? suggestValues(line, last.option, last.text) : [];
  if (values.length > 0 || (last?.name && !/\S\s/.test(last.text))) return values;
  const word = /\S*$/.exec(line)?.[0] ?? '';
  return found.command.options
    .filter((option) => option.name.startsWith(fold(word)) && !fields.some(({ name }) => name === option.name))
    .map(({ name, description }) => ({ title: name, detail: description, line: replaceEnd(line, word, `${name}:`) }));
}

function suggestCommands(line: string, { commands }: Offer): Suggestion[] {
  const words = fold(line.slice(1)).split(' ');
  const matches = ({ name }: Command): boolean =>
    words.every((word) => name.split(/[ -]/).some((part) => part.startsWith(word)) || name.startsWith(word));
  return commands
    .filter((command) => command.kind === 'slash' && !command.whyHidden && matches(command))
    .map(({ name, description, options: [first] }) => ({
      title: `/${name}`,
      detail: description,
      line: `/${name} ${first?.isRequired ? `${first.name}:` : ''}`,
    }));
}

/** A value that is followed by a space is finished, and gets no more suggestions. */
function suggestValues(line: string, { choices = [] }: Option, text: string): Suggestion[] {
  if (/\S\s+$/.test(text)) return [];
  return choices
    .filter((choice) => spellingsOf(choice).some((spelling) => spelling.startsWith(fold(text))))
    .map((choice) => ({ title: choice.text, detail: choice.label, line: replaceEnd(line, text, `${choice.text} `) }));
}

function readMenuLine(line: string, offer: Offer): Invocation | Refused {
  const entry = menuEntries(offer).find((candidate) => fold(candidate.line) === fold(line));
  if (!entry) return { refusal: 'Type @ and choose from the list, which stands for the Apps menu of a person.' };
  return { command: entry.command, values: new Map(), target: entry.target };
}

function menuEntries({ commands, members, bot }: Offer): { line: string; command: Command; target: User }[] {
  const menu = commands.filter(({ kind, whyHidden }) => kind === 'menu' && !whyHidden);
  return [...members, bot].flatMap((target) =>
    menu.map((command) => ({ line: `@${target.name} ${command.description}`, command, target })),
  );
}

function findCommand(line: string, { commands }: Offer): { command: Command; rest: string } | undefined {
  for (const start of [/^\/\S+\s+\S+/.exec(line)?.[0], /^\/\S+/.exec(line)?.[0]]) {
    const command = start && commands.find(({ kind, name }) => kind === 'slash' && `/${name}` === fold(start));
    if (command) return { command, rest: line.slice(start.length) };
  }
  return undefined;
}

/** A value runs up to the next option's name, so it may hold spaces. Text before any name is the required option's. */
function fieldsOf(rest: string, { options }: Command): Field[] {
  const fields: Field[] = [{ name: '', option: options.find(({ isRequired }) => isRequired), text: '' }];
  for (const piece of rest.split(/(?=\s[\p{L}][\p{L}\d_-]*:)/u)) {
    const [head = '', typedName = ''] = /^\s([\p{L}][\p{L}\d_-]*):/u.exec(piece) ?? [];
    const name = fold(typedName);
    const option = options.find((candidate) => candidate.name === name);
    const open = fields.at(-1) as Field;
    const continuesFreeText = !option && open.option?.type === OptionType.String && !open.option.choices;
    if (!name || continuesFreeText) fields[fields.length - 1] = { ...open, text: open.text + piece };
    else fields.push({ name, option, text: piece.slice(head.length) });
  }
  return fields.filter(({ name, text }) => name || text.trim());
}

function readValue(option: Option, text: string): Choice['value'] | undefined {
  const { type, choices, min = -Infinity, max = Infinity, maxLength = Infinity } = option;
  if (!text) return undefined;
  if (choices) {
    const exact = choices.find((choice) => fold(choice.text) === fold(text));
    return (exact ?? choices.find((choice) => spellingsOf(choice).includes(fold(text))))?.value;
  }
  if (type === OptionType.String) return text.length <= maxLength ? text : undefined;
  const isNumber = (type === OptionType.Integer ? /^[-+]?\d{1,15}$/ : /^[-+]?\d{1,15}(\.\d+)?$/).test(text);
  return isNumber && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;
}

function describeValues({ type, choices, min, max, maxLength }: Option): string {
  if (choices) return `one of ${choices.map(({ text }) => text).join(', ')}`;
  if (type === OptionType.String) return maxLength ? `a text of up to ${maxLength} characters` : 'a text';
  const number = type === OptionType.Integer ? 'a whole number' : 'a number';
  return `${number}${min === undefined ? '' : ` from ${min}`}${max === undefined ? '' : ` up to ${max}`}`;
}

function describeUnknownOption({ name, options }: Command, typed: string): string {
  if (options.length === 0) return `/${name} takes no options.`;
  const names = options.map((option) => option.name).join(', ');
  return `/${name} has no option "${typed}". Write name:value, with one of ${names}.`;
}

const spellingsOf = ({ text, label }: Choice): string[] => [text, text.replace(/^[@#]/, ''), label].map(fold);

const fold = (text: string): string => text.trim().toLowerCase().replaceAll(/\s+/g, ' ');

const replaceEnd = (line: string, end: string, replacement: string): string =>
  line.slice(0, line.length - end.length) + replacement;

import type { APIMessageComponent } from 'discord-api-types/v10';
import { LEVELS } from '../../opponents/levels.js';
import { VARIANTS } from '../../rules/variants.js';
import { POSITION_CODE } from './position-code.js';
import { START_CODE } from './start-code.js';

const NONE = /^$/;
const NEW_GAME = new RegExp(`^(${VARIANTS.join('|')})_(${LEVELS.join('|')}|open)$`);

/** Each action, with the argument that it takes. Posted buttons live for ever, so entries are only ever added. */
const ARGUMENTS = {
  cell: /^(\d|[1-7]\d|80)$/,
  box: /^[0-8]$/,
  back: NONE,
  resign: NONE,
  concede: NONE,
  hint: NONE,
  reveal: NONE,
  accept: NONE,
  decline: NONE,
  cancel: NONE,
  rematch: NONE,
  harder: NONE,
  easier: NONE,
  more: NEW_GAME,
  new: NEW_GAME,
  start: START_CODE,
  switch: /^(accept|rematch)_\d{1,20}$/,
  show: NONE,
  games: /^(here|everywhere)$/,
  quit: NONE,
  review: NONE,
  moves: NONE,
  step: /^(previous|next|mistake|number)$/,
  practice: POSITION_CODE,
  practicecell: POSITION_CODE,
  practicebox: POSITION_CODE,
  practiceback: POSITION_CODE,
  solve: NONE,
  puzzle: /^(1?\d|2[0-4])$/,
  share: NONE,
  tournament: /^(join|leave|confirmLeave|start|cancel|confirmCancel|status)$/,
  page: /^\w+$/,
  help: /^(start|commands|variants)$/,
  raise: NONE,
  forget: NONE,
  abandon: /^[\da-f]{12}$/,
  clear: NONE,
  dismiss: NONE,
} as const;

export type Action = keyof typeof ARGUMENTS;

export const ACTIONS = Object.keys(ARGUMENTS) as Action[];

/** `ttt1:<game>:<ply>:<action>[.<argument>]` */
export interface ButtonId {
  /** The game's id. On a button that belongs to no game, the person or the day that it is about, or `NOBODY`. */
  readonly subject: string;
  /** How many moves the board showed. On other screens, the page, number or cell that the button leads to. */
  readonly ply: number;
  readonly action: Action;
  readonly argument?: string;
}

export const NOBODY = '0';

const FORMAT = /^ttt1:(0|[1-9]\d{0,19}):(0|[1-9]\d{0,5}):([a-z]+)(?:\.([\w-]+))?$/;

/** True of damaged ids too, and of those that a later version posted. */
export const isOurButton = (customId: string): boolean => /^ttt\d+:/.test(customId);

export const writeButtonId = ({ subject, ply, action, argument }: ButtonId): string =>
  `ttt1:${subject}:${ply}:${action}${argument === undefined ? '' : `.${argument}`}`;

export function parseButtonId(customId: string): ButtonId | undefined {
  const [, subject, ply, name, argument] = FORMAT.exec(customId) ?? [];
  const action = ACTIONS.find((known) => known === name);
  if (!subject || !action || !ARGUMENTS[action].test(argument ?? '')) return undefined;
  return { subject, ply: Number(ply), action, argument };
}

/** Our buttons in a message, however deeply nested. */
export function buttonsIn(components: readonly APIMessageComponent[] = []): ButtonId[] {
  return components.flatMap((component) => {
    if ('components' in component) return buttonsIn(component.components);
    return ('custom_id' in component && parseButtonId(component.custom_id)) || [];
  });
}

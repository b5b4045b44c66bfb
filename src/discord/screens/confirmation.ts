import { ButtonStyle } from 'discord-api-types/v10';
import type { Translator } from '../../language/translator.js';
import { NOBODY } from './button-id.js';
import { button, row, type Screen, text } from './parts.js';

/** The label of each action's "yes". */
const LABELS = {
  forget: 'button.confirmForget',
  abandon: 'button.confirmResignAndForget',
  clear: 'button.confirmClearRecords',
  concede: 'button.confirmResign',
  reveal: 'button.confirmHint',
} as const;

/** Asks before something that cannot be undone. */
export const confirmationScreen = (
  t: Translator,
  question: string,
  action: keyof typeof LABELS,
  subject: string,
  argument?: string,
): Screen => [
  text(question),
  row(
    button(t(LABELS[action]), { subject, ply: 0, action, argument }, ButtonStyle.Danger),
    button(t('button.cancel'), { subject: NOBODY, ply: 0, action: 'dismiss' }),
  ),
];

import { ButtonStyle } from 'discord-api-types/v10';
import type { Translator } from '../../language/translator.js';
import { NOBODY } from './button-id.js';
import { button, row, type Screen, text } from './parts.js';

/** Asks before something that cannot be undone. */
export const confirmationScreen = (
  t: Translator,
  question: string,
  action: 'forget' | 'abandon' | 'clear' | 'concede' | 'reveal',
  subject: string,
  argument?: string,
): Screen => [
  text(question),
  row(
    button(t(`button.${action}`), { subject, ply: 0, action, argument }, ButtonStyle.Danger),
    button(t('button.cancel'), { subject: NOBODY, ply: 0, action: 'dismiss' }),
  ),
];

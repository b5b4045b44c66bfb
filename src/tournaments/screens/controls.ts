import { ButtonStyle } from 'discord-api-types/v10';
import { NOBODY } from '../../discord/screens/button-id.js';
import { type Button, button, row, type Screen, text } from '../../discord/screens/parts.js';
import type { Translator } from '../../language/translator.js';
import type { Tournament } from '../tournament.js';

/** The arguments of the action `tournament`. Those that start with `confirm` are the "yes" to a question. */
export type Control = 'join' | 'leave' | 'confirmLeave' | 'start' | 'cancel' | 'confirmCancel' | 'status';

export const control = (t: Translator, { id }: Tournament, name: Control, style?: Button['style']): Button =>
  button(t(`button.${name}`), { subject: id, ply: 0, action: 'tournament', argument: name }, style);

/** The usual "no" is labelled Cancel, which here would read as a "yes". */
export const questionScreen = (t: Translator, tournament: Tournament, about: 'leave' | 'cancel'): Screen => [
  text(t(`tournament.question.${about}`)),
  row(
    control(t, tournament, about === 'leave' ? 'confirmLeave' : 'confirmCancel', ButtonStyle.Danger),
    button(t('button.back'), { subject: NOBODY, ply: 0, action: 'dismiss' }),
  ),
];

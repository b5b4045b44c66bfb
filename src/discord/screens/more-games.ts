import { ButtonStyle } from 'discord-api-types/v10';
import type { Translator } from '../../language/translator.js';
import { LEVELS, type Level } from '../../opponents/levels.js';
import { VARIANTS, type Variant } from '../../rules/variants.js';
import { NOBODY } from './button-id.js';
import { levelName } from './names.js';
import { type Button, bold, button, row, rowsOf, type Screen, small, text } from './parts.js';

/** Each button starts a game that differs in one thing from the one just played, which was `variant` against `level`. */
export function moreGamesScreen(t: Translator, variant: Variant, level: Level, hasOthers: boolean): Screen {
  const start = (label: string, argument: string, style?: Button['style']): Button =>
    button(label, { subject: NOBODY, ply: 0, action: 'new', argument }, style);
  const variants = VARIANTS.filter((other) => other !== variant);
  const levels = LEVELS.filter((other) => other !== level);
  const variantName = bold(t(`variant.${variant}`));
  const openChallenge = [
    text(t('moreGames.people', { variant: variantName })),
    row(start(t('button.openChallenge'), `${variant}_open`, ButtonStyle.Primary)),
  ];
  return [
    text(
      t('moreGames.variants'),
      ...variants.map((other) => small(`${bold(t(`variant.${other}`))} · ${t(`rule.${other}`)}`)),
    ),
    ...rowsOf(
      variants.map((other) => start(t(`variant.${other}`), `${other}_${level}`)),
      5,
    ),
    text(t('moreGames.levels', { variant: variantName })),
    row(...levels.map((other) => start(levelName(t, variant, other), `${variant}_${other}`))),
    ...(hasOthers ? openChallenge : []),
  ];
}

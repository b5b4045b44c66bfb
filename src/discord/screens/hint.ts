import type { Hint } from '../../opponents/analysis.js';
import { boxOf } from '../../rules/nested.js';
import type { Position } from '../../rules/position.js';
import { drawing } from './drawing.js';
import { cellButtonName } from './names.js';
import { type Screen, text } from './parts.js';
import type { Theme } from './theme.js';
import { viewOf } from './view.js';

export const hintScreen = (theme: Theme, position: Position, { cell, value }: Hint): Screen => [
  text(
    theme.t(`hint.${value ?? 'unsolved'}`, { cell: cellButtonName(theme.t, position.variant, cell) }),
    // A screen reader would only read out the whole board again.
    theme.style !== 'spoken' && drawing(theme, viewOf(position, { suggested: cell, box: boxOf(cell) })),
  ),
];

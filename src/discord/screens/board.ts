import { ButtonStyle } from 'discord-api-types/v10';
import { type Game, type LiveGame, positionOf, scoreAfter, turnOf } from '../../games/game.js';
import { levelAbove } from '../../opponents/levels.js';
import { coordinatesOf, MARKS, markOfPly } from '../../rules/board.js';
import { draw } from '../../rules/drawing.js';
import { type Box, cellIn } from '../../rules/nested.js';
import type { Action } from './button-id.js';
import { grid, type Zoom, zoomOf } from './grid.js';
import { cellName, playerName, scoreName } from './names.js';
import {
  type Button,
  bold,
  button,
  card,
  codeBlock,
  countdown,
  type Lines,
  row,
  type Screen,
  small,
  text,
} from './parts.js';
import { resultLines } from './result.js';
import { signOf, type Theme } from './theme.js';

export interface BoardExtras {
  /** The small board that the player picked, on a free choice in ultimate. */
  readonly box?: Box;
  readonly hostLine?: string;
}

export function boardScreen(theme: Theme, game: Game, { box, hostLine }: BoardExtras = {}): Screen {
  const { t } = theme;
  const position = positionOf(game);
  const zoom = zoomOf(game, position, box);
  const lastMove = game.moves.at(-1);
  const series = scoreAfter(game.series, game);
  const body = text(
    MARKS.map((mark) => `${signOf(theme, mark)} ${playerName(t, game, mark)}`).join('  ·  '),
    small(`${bold(t(`variant.${game.variant}`))} · ${t(`rule.${game.variant}`)}`),
    codeBlock(draw(position)),
    ...(game.state === 'ended' ? resultLines(t, game) : turnLines(theme, game, zoom)),
    hostLine,
    lastMove !== undefined &&
      small(t('board.lastMove', { mark: markOfPly(game.moves.length - 1), cell: cellName(t, game.variant, lastMove) })),
    zoom && small(game.state === 'ended' ? t('board.legend') : `${t('board.inPlay')} · ${t('board.legend')}`),
    series.X + series.O + series.draws > 0 &&
      game.rematchOf !== null &&
      small(t('board.series', { score: scoreName(t, game, series) })),
  );
  return [card(theme.color, body, ...grid(theme, game, position, zoom), row(...controls(theme, game, zoom)))];
}

function turnLines(theme: Theme, game: LiveGame, zoom: Zoom | undefined): Lines {
  const { t } = theme;
  const mark = turnOf(game);
  const turn = t('board.turn', { player: playerName(t, game, mark), mark: signOf(theme, mark) });
  return [`${turn} ${t('board.deadline', { time: countdown(game.deadline) })}`, zoom && zoomLine(theme, zoom)];
}

function zoomLine({ t }: Theme, { box }: Zoom): string {
  if (box === undefined) return t('board.pickBox');
  const { row, column } = coordinatesOf(cellIn(box, 0), 9);
  return t('board.inBox', { rows: `${row}–${row + 2}`, columns: `${column}–${column + 2}` });
}

type Control = Extract<Action, 'resign' | 'hint' | 'back' | 'rematch' | 'harder' | 'review'>;

function controls({ t }: Theme, game: Game, zoom: Zoom | undefined): (Button | false | undefined)[] {
  const control = (action: Control, style?: Button['style']): Button =>
    button(t(`button.${action}`), { subject: game.id, ply: game.moves.length, action }, style);
  if (game.state !== 'ended') {
    return [zoom?.isChosen && control('back'), game.level !== null && control('hint'), control('resign')];
  }
  const hasHarder = game.level !== null && levelAbove(game.level) !== undefined;
  return [
    control('rematch', ButtonStyle.Primary),
    hasHarder && control('harder'),
    game.moves.length > 0 && control('review'),
  ];
}

import { ButtonStyle } from 'discord-api-types/v10';
import { type Game, type LiveGame, positionOf, scoreAfter, turnOf } from '../../games/game.js';
import { levelAbove, levelBelow } from '../../opponents/levels.js';
import { MARKS } from '../../rules/board.js';
import type { Box } from '../../rules/nested.js';
import type { Action, ButtonId } from './button-id.js';
import { drawingAboveGrid, lastMoveLine, zoomLine } from './drawing.js';
import { grid } from './grid.js';
import { playerName, ratedName, scoreName } from './names.js';
import { type Button, bold, button, card, countdown, type Lines, row, type Screen, small, text } from './parts.js';
import { resultLines } from './result.js';
import { sideName, signOf, type Theme } from './theme.js';
import { type BoardView, viewOf } from './view.js';

export interface BoardExtras {
  /** The small board that the player picked, on a free choice in ultimate. */
  readonly box?: Box;
  readonly hostLine?: string;
}

export function boardScreen(theme: Theme, game: Game, { box, hostLine }: BoardExtras = {}): Screen {
  const { t } = theme;
  const view = viewOf(positionOf(game), { box, isClosed: game.state === 'ended' });
  const series = scoreAfter(game.series, game);
  const body = text(
    MARKS.map((mark) => `${sideName(theme, mark)} ${playerName(t, game, mark)}`).join('  ·  '),
    small(`${bold(t(`variant.${game.variant}`))} · ${t(`rule.${game.variant}`)}`),
    drawingAboveGrid(theme, view),
    ...(game.state === 'ended' ? resultLines(t, game) : turnLines(theme, game, view)),
    hostLine,
    game.arrangement?.caption && small(game.arrangement.caption),
    lastMoveLine(theme, view),
    game.state !== 'ended' && game.isPastDailyLimit && small(ratedName(t, game)),
    series.X + series.O + series.draws > 0 &&
      game.rematchOf !== null &&
      small(t('board.series', { score: scoreName(t, game, series) })),
  );
  const rows = grid(theme, view, (action, index) => ({
    subject: game.id,
    ply: game.moves.length,
    action,
    argument: String(index),
  }));
  const controlRow = row(...controls(theme, game, view));
  return [card(theme.color, body, ...rows, ...(controlRow.components.length > 0 ? [controlRow] : []))];
}

function turnLines(theme: Theme, game: LiveGame, view: BoardView): Lines {
  const { t } = theme;
  const mark = turnOf(game);
  const turn = t('board.turn', { player: playerName(t, game, mark), mark: signOf(theme, mark) });
  return [`${turn} ${t('board.deadline', { time: countdown(game.deadline) })}`, zoomLine(theme, view)];
}

type Control = Extract<Action, 'resign' | 'hint' | 'back' | 'rematch' | 'harder' | 'easier' | 'review'>;

function controls({ t }: Theme, game: Game, { zoom }: BoardView): (Button | false | undefined)[] {
  const control = (action: Control, style?: Button['style']): Button =>
    button(t(`button.${action}`), { subject: game.id, ply: game.moves.length, action }, style);
  if (game.state !== 'ended') {
    return [zoom?.isChosen && control('back'), game.level !== null && control('hint'), control('resign')];
  }
  const { level, players, ending } = game;
  const hasLostToBot = ending.winner !== null && players[ending.winner] === null;
  const more: ButtonId = {
    subject: game.id,
    ply: game.moves.length,
    action: 'more',
    argument: `${game.variant}_${level}`,
  };
  return [
    !game.arrangement && control('rematch', ButtonStyle.Primary),
    level !== null && (hasLostToBot ? levelBelow(level) && control('easier') : levelAbove(level) && control('harder')),
    game.moves.length > 0 && control('review'),
    level !== null && button(t('button.moreGames'), more),
  ];
}

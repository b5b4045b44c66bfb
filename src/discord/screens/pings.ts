import { type EndedGame, type LiveGame, turnOf } from '../../games/game.js';
import type { Translator } from '../../language/translator.js';
import { otherMark } from '../../rules/board.js';
import { playerName } from './names.js';
import { countdown, linkTo, mention, type Screen, small, text } from './parts.js';
import { resultLines } from './result.js';

export function reminderScreen(t: Translator, game: LiveGame): Screen {
  const mark = turnOf(game);
  const names = { player: playerName(t, game, mark), opponent: playerName(t, game, otherMark(mark)) };
  return [
    text(
      `${t('ping.turn', names)} ${t('board.deadline', { time: countdown(game.deadline) })} ${linkTo(game)}`,
      game.pace === 'slow' && small(t('ping.lostBoard')),
    ),
  ];
}

export const resultPingScreen = (t: Translator, game: EndedGame, userIds: readonly string[]): Screen => [
  text(t('ping.result', { players: userIds.map(mention).join(' '), link: linkTo(game) }), ...resultLines(t, game)),
];

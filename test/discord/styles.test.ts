import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CONCEDE, hintScreen } from '../../commands/play.js';
import { movesScreen, practiceScreen, reviewScreen } from '../../commands/review.js';
import { moreGamesScreen } from '../../commands/start.js';
import { boardScreen, invitationScreen } from '../../src/discord/screens/board.js';
import { newMessageBody, uploadsIn } from '../../src/discord/screens/content.js';
import { confirmationScreen } from '../../src/discord/screens/parts.js';
import { themeOf } from '../../src/discord/screens/theme.js';
import { withMoves } from '../../src/games/lifecycle.js';
import { DEFAULT_SETTINGS, STYLES } from '../../src/games/settings.js';
import { Languages } from '../../src/language/languages.js';
import { evaluationOf } from '../../src/opponents/analysis.js';
import { seededRandom } from '../../src/opponents/random.js';
import { boxOf, upTo } from '../../src/rules/board.js';
import { legalMoves, positionAfter, startPosition } from '../../src/rules/position.js';
import { VARIANTS } from '../../src/rules/variants.js';
import { messageFaults } from '../fake-discord/limits.js';
import { buttonsOf } from '../fake-discord/view.js';
import { playOut } from '../opponents/support.js';
import { liveGame, NOON } from '../store/games.js';

const languages = new Languages();
const LONG_ID = '9'.repeat(20);
const longEmoji = (letter) => `<a:${letter.repeat(32)}:${LONG_ID}>`;
const SETTINGS = { ...DEFAULT_SETTINGS, xEmoji: longEmoji('x'), oEmoji: longEmoji('o') };
const REASONS = [
  'missedWin',
  'madeLine',
  'missedBlock',
  'missedFork',
  'allowedFork',
  'allowedForcedWin',
  'missedForcedWin',
  'allowedWin',
  'gaveBoard',
  'missedBoard',
  'gaveFreeChoice',
  'weakerMove',
];
const SCORE = { X: 1000, O: 1000, draws: 1000 };
const CHANGE = { before: 1500, after: 1338, isProvisional: true };

const sent = (screen) => ({ ...newMessageBody({ screen, files: uploadsIn(screen) }), embeds: [] });

const ENDS = VARIANTS.map((variant) => playOut(startPosition(variant), { X: 'random', O: 'random' }, seededRandom(1)));

/** The screens of one game, with every optional line that they can have. */
function screensOf(theme, { variant, moves }) {
  const hostLine = 'x'.repeat(500);
  const players = { X: LONG_ID, O: LONG_ID };
  const duel = liveGame(LONG_ID, { variant, players, rematchOf: LONG_ID, series: SCORE, isPastDailyLimit: true });
  const solo = { ...duel, players: { X: LONG_ID, O: null }, level: 'medium', hinted: true };
  const ended = withMoves(duel, moves, NOON);
  const rated = { ...ended, ending: { ...ended.ending, lifetime: SCORE, ratings: { X: CHANGE, O: CHANGE } } };
  const evaluations = moves.map((_, ply) => evaluationOf('X', (ply % 3) - 1, ply % 2 === 0));
  const turningPoints = moves.slice(1).map((cell, index) => {
    return {
      ply: index + 1,
      had: evaluations[index],
      isProven: index % 2 === 0,
      reason: REASONS[index % REASONS.length],
      better: cell,
      reply: cell,
    };
  });
  const duringPlay = [0, moves.length >> 1, moves.length - 1].flatMap((ply) => {
    const position = positionAfter(variant, moves.slice(0, ply));
    const [cell] = legalMoves(position);
    return [
      boardScreen(theme, { ...solo, moves: position.moves }),
      boardScreen(theme, { ...solo, moves: position.moves }, { box: boxOf(cell) }),
      hintScreen(theme, position, { cell, evaluation: evaluations[ply] }),
      practiceScreen(theme, position, 'X', boxOf(cell)),
      reviewScreen(theme, ended, { evaluations, turningPoints }, ply + 1),
    ];
  });
  return [
    ...duringPlay,
    invitationScreen(theme, { ...duel, state: 'invited', pace: 'slow' }, { settings: DEFAULT_SETTINGS, hostLine }),
    boardScreen(theme, rated, { hostLine }),
    boardScreen(theme, withMoves(solo, moves, NOON), { hostLine }),
    practiceScreen(theme, positionAfter(variant, moves), 'X'),
    reviewScreen(theme, ended, { evaluations, turningPoints }),
    movesScreen(theme.t, ended),
    moreGamesScreen(theme.t, { variant, level: 'medium' }, true),
    confirmationScreen(theme.t, theme.t('resign.question'), 'button.confirmResign', CONCEDE.id({ gameId: LONG_ID })),
  ];
}

test.each(languages.codes)("the screens of a game in %s stay within Discord's limits in every style", (code) => {
  for (const style of STYLES) {
    const theme = themeOf(languages.translator(code), SETTINGS, style);
    const faults = ENDS.flatMap((end) => screensOf(theme, end)).flatMap((screen) => messageFaults(sent(screen)));
    expect(faults, style).toEqual([]);
  }
});

test('in a review of any length, every move is at most one step from one that is offered', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 81 }), (total) => {
      const message = sent(movesScreen(languages.translator(), liveGame('1', { moves: upTo(total) })));
      const offered = buttonsOf(message).map(({ label }) => Number(label));
      expect(messageFaults(message)).toEqual([]);
      expect(upTo(total).filter((ply) => !offered.some((number) => Math.abs(number - ply - 1) <= 1))).toEqual([]);
    }),
  );
});

// How hints and reviews word what the engine has found. play/learning.test.ts presses their buttons.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hintScreen } from '../../commands/play.js';
import { reviewScreen } from '../../commands/review.js';
import { chart } from '../../src/discord/screens/chart.js';
import { chartSvg } from '../../src/discord/screens/pictures/chart.js';
import { MARK_COLORS } from '../../src/discord/screens/pictures/shapes.js';
import { themeOf, writeColor } from '../../src/discord/screens/theme.js';
import { DEFAULT_SETTINGS } from '../../src/games/settings.js';
import { Languages } from '../../src/language/languages.js';
import { evaluationOf } from '../../src/opponents/analysis.js';
import { textOf } from '../fake-discord/view.js';
import { liveGame } from '../store/games.js';
import { after } from '../support/boards.js';

const t = new Languages().translator();
const themeIn = (style) => themeOf(t, DEFAULT_SETTINGS, style);

const proven = (forX) => evaluationOf('X', forX, true);
const estimated = (forX) => evaluationOf('X', forX, false);

test.each([
  [estimated(-0.5), "By the bot's estimate, you then stand better."],
  [estimated(0.1), "By the bot's estimate, the game is then about even."],
  [estimated(0.99), "By the bot's estimate, you stand worse even so."],
  [proven(-1), 'With best play from there, you win.'],
  [proven(0), 'With best play from there, it is a draw.'],
  [proven(1), 'Best play beats you whatever you do'],
])('a hint for O in ultimate puts %j as "%s"', (evaluation, words) => {
  const components = hintScreen(themeIn('text'), after('ultimate', [40]), { cell: 30, evaluation });
  expect(textOf({ components })).toContain(`the top left cell of the centre small board. ${words}`);
});

describe('a turning point in ultimate', () => {
  function pageOn(point) {
    const game = liveGame('1', { variant: 'ultimate', moves: [40, 30, 0] });
    const turningPoint = { ply: 1, better: 31, reply: 0, reason: 'weakerMove', ...point };
    const review = { evaluations: [0, 0.6, 0.6].map(estimated), turningPoints: [turningPoint] };
    return textOf({ components: reviewScreen(themeIn('text'), game, review) });
  }

  test.each([
    [proven(-1), proven(0), 'threw away a win'],
    [proven(0), proven(1), 'threw away a draw'],
    [proven(-1), estimated(0), 'was probably a mistake'],
    [estimated(-0.9), proven(1), 'was probably a mistake'],
    [estimated(0), estimated(0.6), 'was probably a mistake'],
  ])('from %j to %j %s', (had, left, verdict) => {
    const page = pageOn({ had, left, isProven: had.isProven && left.isProven });
    expect(page).toContain(`Move 2 (O at row 4, column 4) ${verdict}.`);
  });

  test.each([
    ['allowedWin', 'let X win at once, at row 1, column 1.'],
    ['gaveBoard', 'let X take a small board, at row 1, column 1.'],
    ['missedBoard', 'That would have won a small board.'],
    ['gaveFreeChoice', 'gave X a free choice of small boards.'],
    ['weakerMove', 'O would have had better chances there.'],
  ])('stars the better cell, and explains %s', (reason, words) => {
    const page = pageOn({ reason, had: estimated(0), left: estimated(0.6), isProven: false });
    expect(page).toContain('(O)* .');
    expect(page).toContain(words);
  });
});

describe('the chart', () => {
  const chartIn = (style, evaluations) => chart(themeIn(style), { evaluations, turningPoints: [] });
  const anyEstimate = fc.double({ min: -1, max: 1, noNaN: true }).map(estimated);
  const anyGame = (evaluation) => fc.array(evaluation, { minLength: 1, maxLength: 81, size: 'max' });
  const SWING = [estimated(0), estimated(0.1), estimated(0.4), estimated(-0.8), proven(0), proven(-1), proven(-1)];

  test.each(['text', 'emoji'])('in the %s style has a bar for each move of a short game', (style) => {
    expect(chartIn(style, SWING)).toEqual(['-# Who stood better (with estimates)', '`▄▄▅▂▄▁▁` ↑X ↓O']);
  });

  test('of any game fits a phone, ends on the result, and draws no estimate as a proven win', () => {
    fc.assert(
      fc.property(anyGame(anyEstimate), (estimates) => {
        expect(chartIn('text', [...estimates, proven(1)])[1]).toMatch(/^`[▂▃▄▅▆]{1,17}▇` ↑X ↓O$/);
      }),
    );
  });

  test('in words tells proofs from estimates', () => {
    expect(chartIn('spoken', SWING)[1]).toBe(
      'Moves 1 to 2: about even. Move 3: probably better for X. Move 4: probably better for O. ' +
        'Move 5: a draw with best play. Moves 6 to 7: a win for O with best play.',
    );
  });

  test('in words is at most five sentences, which include the end of the game', () => {
    fc.assert(
      fc.property(anyGame(anyEstimate), (estimates) => {
        const sentences = chartIn('spoken', [...estimates, proven(1)])[1].split('. ');
        expect(sentences.length).toBeLessThanOrEqual(5);
        expect(sentences.at(-1)).toBe(`Move ${estimates.length + 1}: a win for X with best play.`);
      }),
    );
  });

  test("as a picture gives only a proven win a bar in its winner's full colour", () => {
    const svg = chartSvg({ evaluations: [...SWING, estimated(1)], turningPoints: [] }, DEFAULT_SETTINGS.color);
    const barsOf = (mark) => svg.split(`fill="${writeColor(MARK_COLORS[mark])}"`).length - 1;
    expect([barsOf('X'), barsOf('O')]).toEqual([0, 2]);
  });
});

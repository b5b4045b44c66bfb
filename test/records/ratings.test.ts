import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isProvisional, rate, UNRATED } from '../../src/records/records.js';
import { DAY } from '../../src/support/time.js';

const rated = (rating, deviation) => ({ ...UNRATED, rating, deviation });
const anyRating = fc.tuple(fc.integer({ min: 600, max: 2400 }), fc.integer({ min: 30, max: 350 }));

test("the worked example in Glickman's description of Glicko-2 comes out", () => {
  const games = [
    { opponent: rated(1400, 30), score: 1 },
    { opponent: rated(1550, 100), score: 0 },
    { opponent: rated(1700, 300), score: 0 },
  ];
  const { rating, deviation, volatility } = rate(rated(1500, 200), games, 0);
  expect(rating).toBeCloseTo(1464.05, 2);
  expect(deviation).toBeCloseTo(151.52, 2);
  expect(volatility).toBeCloseTo(0.059996, 5);
});

test('a win raises a rating, a loss lowers it, and a draw lies between', () => {
  fc.assert(
    fc.property(anyRating, anyRating, (own, other) => {
      const [loss, draw, win] = [0, 0.5, 1].map(
        (score) => rate(rated(...own), [{ opponent: rated(...other), score }], 0).rating,
      );
      expect(loss).toBeLessThan(Math.min(own[0], draw));
      expect(win).toBeGreaterThan(Math.max(own[0], draw));
    }),
  );
});

test('a rating settles with play, and moves more again after a long pause', () => {
  const games = (score) => [{ opponent: rated(1500, 60), score }];
  let player = UNRATED;
  expect(isProvisional(player, player.playedAt)).toBe(true);
  for (let game = 0; game < 20; game++) player = rate(player, games(0.5), 0);
  expect(isProvisional(player, player.playedAt)).toBe(false);
  expect(rate(player, games(1), 365 * DAY).rating).toBeGreaterThan(rate(player, games(1), DAY).rating);
});

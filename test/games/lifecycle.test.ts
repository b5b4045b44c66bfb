import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasResult, seatedIn } from '../../src/games/game.js';
import {
  accepted,
  calledOff,
  checkMove,
  deadlineWithGrace,
  forfeited,
  newGame,
  shown,
  withMoves,
} from '../../src/games/lifecycle.js';
import { DEFAULT_SETTINGS } from '../../src/games/settings.js';
import { legalMoves, outcomeOf, toMove } from '../../src/rules/position.js';
import { ANN, BOB, CAT, GUILD, liveGame, NOON } from '../store/games.js';
import { anyPosition } from '../support/boards.js';

const ACTOR = { id: '1', userId: ANN, channelId: '2', guildId: GUILD, channelLocale: 'de', messageId: null };
const challenge = (opponent, changes) => ({ ...newGame(ACTOR, 'X', { opponent }, DEFAULT_SETTINGS), ...changes });

test("a game against the bot begins at once, unrated, with the server's defaults", () => {
  const game = newGame(ACTOR, 'O', { opponent: 'bot' }, { ...DEFAULT_SETTINGS, variant: '4x4', difficulty: 'hard' });
  expect(game).toMatchObject({ state: 'playing', players: { X: null, O: ANN }, rated: false, turnMs: 300_000 });
  expect(game).toMatchObject({ variant: '4x4', level: 'hard', locale: 'de' });
});

test.each([
  [true, ACTOR, {}, {}],
  [false, { ...ACTOR, guildId: null }, {}, {}],
  [false, ACTOR, { rated: false }, {}],
  [false, ACTOR, { rated: true }, { ratings: false }],
])('a challenge is rated (%s) only in a server with ratings, unless it is casual', (rated, actor, options, chosen) => {
  expect(newGame(actor, 'X', { opponent: 'anyone', ...options }, { ...DEFAULT_SETTINGS, ...chosen }).rated).toBe(rated);
});

test('a challenge seats only its challenger, and accepting it changes the time to accept into the time to move', () => {
  const open = challenge('anyone');
  const game = accepted(open, BOB, DEFAULT_SETTINGS);
  expect([seatedIn(challenge({ userId: BOB })), open.turnMs]).toEqual([[ANN], 120_000]);
  expect([seatedIn(game), game.state, game.turnMs]).toEqual([[ANN, BOB], 'playing', 300_000]);
});

test('moves end a game exactly when the rules say so, and otherwise start a full turn', () => {
  fc.assert(
    fc.property(anyPosition(), (position) => {
      const game = withMoves(liveGame('1', { variant: position.variant, isUnshown: true }), position.moves, NOON);
      const outcome = outcomeOf(position);
      if (outcome)
        expect(game.ending).toEqual({ reason: outcome.winner ? 'line' : 'draw', winner: outcome.winner, at: NOON });
      else expect(game).toMatchObject({ state: 'playing', deadline: NOON + 60_000, isUnshown: false });
    }),
  );
});

test('a move is allowed exactly if it is legal and made by the player to move', () => {
  fc.assert(
    fc.property(anyPosition(), fc.nat(81), fc.constantFrom(ANN, BOB, CAT), (position, cell, userId) => {
      const game = liveGame('1', { variant: position.variant, moves: position.moves });
      const isAllowed = game.players[toMove(position)] === userId && legalMoves(position).includes(cell);
      expect(checkMove(game, userId, cell).moves).toEqual(isAllowed ? [...position.moves, cell] : undefined);
    }),
    { numRuns: 500 },
  );
});

test('a forfeit is a loss only once both sides have moved', () => {
  const endings = [[], [4], [4, 0]].map((moves) => forfeited(liveGame('1', { moves }), 'X', 'timeout', NOON));
  expect(endings.map(({ ending }) => ending.reason)).toEqual(['aborted', 'aborted', 'timeout']);
  expect([endings.map(hasResult), endings[2].ending.winner]).toEqual([[false, false, true], 'O']);
  expect(calledOff(challenge('anyone'), 'stopped', NOON).ending.reason).toBe('cancelled');
});

test('showing a game restarts its clock only if its last move had not been shown', () => {
  expect(shown(liveGame('1'), NOON + 5).deadline).toBe(NOON);
  expect(shown(liveGame('1', { isUnshown: true }), NOON + 5)).toMatchObject({
    deadline: NOON + 60_005,
    isUnshown: false,
  });
});

test('after downtime a player has a turn, but five minutes at most, and never less than before', () => {
  expect(deadlineWithGrace(liveGame('1'), NOON)).toBe(NOON + 60_000);
  expect(deadlineWithGrace(liveGame('1', { turnMs: 3_600_000 }), NOON)).toBe(NOON + 300_000);
  expect(deadlineWithGrace(liveGame('1'), 0)).toBe(NOON);
});

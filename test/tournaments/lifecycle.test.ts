import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Languages } from '../../src/language/languages.js';
import { pick, seededRandom } from '../../src/opponents/random.js';
import { upTo } from '../../src/rules/board.js';
import { advanced, gameEnded, joined, withdrawn } from '../../src/tournaments/lifecycle.js';
import { noticeOf, overviewScreen, statusScreen } from '../../src/tournaments/screens.js';
import {
  openPairings,
  pairingsDue,
  playerById,
  roundCountOf,
  standingsOf,
  winnersOf,
} from '../../src/tournaments/tournament.js';
import { textOf } from '../fake-discord/view.js';
import { begin, ENDINGS, gameOf, lobby, play, playOut } from './steps.js';

test('whatever its players do, a tournament ends, and its points are those of its games and byes', () => {
  const setting = fc.record({
    people: fc.integer({ min: 3, max: 16 }),
    roundsWanted: fc.option(fc.integer({ min: 1, max: 10 })),
    variant: fc.constantFrom('classic', 'ultimate'),
    endings: fc.subarray(Object.keys(ENDINGS), { minLength: 1 }),
    seed: fc.integer(),
  });
  const property = fc.property(setting, ({ people, endings, seed, ...options }) => {
    const random = seededRandom(seed);
    let tournament = begin(lobby(people, options), random);
    for (let games = 0; tournament.state === 'playing'; games++) {
      expect(games).toBeLessThan(people * 10 * 3);
      const pairing = pick(pairingsDue(tournament), random);
      expect(tournament.players.filter(({ id, exit }) => exit && pairing.players.includes(id))).toEqual([]);
      tournament = play(tournament, pairing, pick(endings, random));
      const after = random() < 0.03 ? withdrawn(tournament, pick(tournament.players, random).userId, 'left') : 'stays';
      if (typeof after !== 'string') tournament = advanced(after, 0);
    }
    const { rounds } = tournament;
    const scored = rounds
      .flatMap(({ pairings }) => pairings.flatMap(({ results }) => results))
      .filter((r) => r !== 'void');
    const byes = rounds.filter(({ bye }) => bye !== null).length * (options.variant === 'ultimate' ? 1 : 2);
    expect(standingsOf(tournament).reduce((sum, { points }) => sum + points, 0)).toBe(scored.length + byes);
    expect([openPairings(tournament), rounds.length < people]).toEqual([[], true]);
  });
  fc.assert(property, { numRuns: 60 });
});

test.each([
  [3, null, 2],
  [8, null, 3],
  [9, null, 4],
  [64, null, 6],
  [4, 10, 3],
  [64, 1, 1],
])('%i people who ask for %s rounds play %i', (people, roundsWanted, rounds) => {
  expect(roundCountOf(lobby(people, { roundsWanted }))).toBe(rounds);
});

test('ties go by the average points of the opponents whom one has met, and are otherwise shared', () => {
  const pairing = (players, results, movers = players) => ({ players, results, movers });
  const rounds = [
    { bye: 5, pairings: [pairing([1, 2], [1, 1]), pairing([3, 4], [3, 'draw'])] },
    { bye: 2, pairings: [pairing([1, 5], [1, 5]), pairing([3, 4], [3, 'draw'])] },
  ];
  const rowsAfter = (played) =>
    standingsOf({ ...lobby(5), rounds: played }).map((row) => [
      row.rank,
      row.player.id,
      row.points,
      row.tieBreak,
      row.opponentPoints,
    ]);
  expect(rowsAfter(rounds)).toEqual([
    [1, 5, 3, 3, 3],
    [2, 1, 3, 2.5, 5],
    [3, 3, 3, 1, 2],
    [4, 2, 2, 3, 3],
    [5, 4, 1, 3, 6],
  ]);
  const walkover = { bye: null, pairings: [pairing([5, 4], [5, 5], [5])] };
  expect(rowsAfter([...rounds, walkover])[0]).toEqual([1, 5, 5, 3, 4]);
  expect(winnersOf(playOut(begin(lobby(4)), () => 'draw'))).toHaveLength(4);
});

test.each(['leaves', 'stays'])('whoever has only had a bye and %s does not win the title', (choice) => {
  const tournament = begin(lobby(3, { roundsWanted: 1 }));
  const [{ bye, pairings }] = tournament.rounds;
  const before = choice === 'stays' ? tournament : withdrawn(tournament, playerById(tournament, bye).userId, 'left');
  const ended = playOut(before, () => 'xWins');
  expect(standingsOf(ended)[0].player.id).toBe(bye);
  expect(new Set(winnersOf(ended).map(({ id }) => id))).toEqual(new Set(pairings[0].players));
});

test("points from an absent opponent win no title without a move of one's own", () => {
  const tournament = begin(lobby(4, { roundsWanted: 1 }));
  const [unplayed, played] = pairingsDue(tournament);
  const ended = playOut(play(tournament, unplayed, 'xAbsent'), () => 'draw');
  expect(new Set(winnersOf(ended).map(({ id }) => id))).toEqual(new Set(played.players));
});

test.each([
  [1, 0],
  [2, 1],
  [3, 1],
  [4, 2],
  [7, 3],
])('of %i rounds, one can join during the first %i', (roundsWanted, last) => {
  let tournament = begin(lobby(8, { roundsWanted }));
  while (tournament.state === 'playing') {
    expect(joined(tournament, '1', 'late') === 'tooLate').toBe(tournament.rounds.length > last);
    tournament = play(tournament, pairingsDue(tournament)[0], 'draw');
  }
});

test('latecomers do not change the number of rounds', () => {
  expect(roundCountOf(joined(begin(lobby(8)), '1', 'late'))).toBe(3);
});

test('a result that arrives twice counts once', () => {
  const tournament = begin(lobby(4));
  const once = play(tournament, pairingsDue(tournament)[0], 'xWins');
  expect(gameEnded(once, gameOf('xWins'), 0)).toBe(once);
});

test('resigning at once or running out of time later loses one game, and only never moving ends the pairing', () => {
  const tournament = begin(lobby(4));
  const [pairing] = pairingsDue(tournament);
  const [x, o] = pairing.players;
  const outcomeOf = (name) => {
    const { rounds, players } = play(tournament, pairing, name);
    return [rounds[0].pairings[0].results, players.flatMap(({ id, exit }) => (exit ? [id] : []))];
  };
  expect(outcomeOf('xResigns')).toEqual([[o], []]);
  expect(outcomeOf('xTooSlow')).toEqual([[o], []]);
  expect(outcomeOf('oAbsent')).toEqual([[x, x], [o]]);
  expect(outcomeOf('stopped')).toEqual([['void'], []]);
  expect(outcomeOf('deleted')).toEqual([[], []]);
});

const languages = new Languages();

test.each(languages.codes)('in %s, every screen for 64 people with the longest names fits a message', (code) => {
  const theme = { t: languages.translator(code), locale: code, color: 0, turnSeconds: 300 };
  // A name that is unknown shows as a mention, which is longer than any name.
  for (const name of ['*'.repeat(32), 'א'.repeat(32), null]) {
    const open = lobby(64, { name, roundsWanted: 10 });
    const pairings = upTo(32).map((index) => ({ players: [2 * index + 1, 2 * index + 2], results: [], movers: [] }));
    const done = pairings.map((pairing) => ({
      ...pairing,
      movers: pairing.players,
      results: ['draw', pairing.players[0]],
    }));
    const rounds = [...upTo(9).map(() => ({ bye: null, pairings: done })), { bye: null, pairings }];
    const players = open.players.map((player) => ({ ...player, exit: 'left' }));
    const playing = { ...open, state: 'playing', rounds, players };
    const stopped = { ...open, state: 'ended', rounds, ending: { reason: 'unreachable' } };
    const screens = [
      ...[open, playing, { ...stopped, players }].map((tournament) => overviewScreen(theme, tournament)),
      statusScreen(theme.t, playing, open.players[0], []),
    ];
    for (const components of screens) expect(textOf({ components }).length).toBeLessThanOrEqual(4000);

    // A message that pings is a plain one. With these rounds, 32 people share the title.
    const finished = { ...stopped, ending: { reason: 'tooFewLeft' } };
    for (const { screen } of [stopped, finished].map((tournament) => noticeOf(theme, tournament, { kind: 'end' }))) {
      expect(textOf({ components: screen }).length).toBeLessThanOrEqual(2000);
    }
  }
});

test('a name stays text, and a long one is cut so that its row fits a phone', () => {
  const rowFor = (name) => {
    const screen = overviewScreen({ t: languages.translator() }, begin(lobby(4, { name })));
    return textOf({ components: screen }).split('\n')[3];
  };
  expect(rowFor('@everyone')).toBe('**#1** \\@everyone · 0 (0) ⏳');
  expect(rowFor('Maximiliane von und zu Guttenberg')).toBe('**#1** Maximiliane von und… · 0 (0) ⏳');
});

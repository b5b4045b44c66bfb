import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pick, seededRandom, shuffled } from '../../src/opponents/random.js';
import { upTo } from '../../src/rules/board.js';
import { pairRound } from '../../src/tournaments/swiss.js';

const newcomer = (id, more) => ({ id, points: 0, opponents: [], hasHadBye: false, sides: [], ...more });
const surplusOf = ({ sides }) => sides.reduce((sum, side) => sum + (side === 'X' ? 1 : -1), 0);
const hasRunOf = (side, { sides }) => sides.slice(-2).join('') === side + side;

/** Plays rounds of single games at random. Returns each round with the players as they were before it. */
function simulate({ people, rounds, dropRate, seed }) {
  const random = seededRandom(seed);
  const count = Math.min(rounds, people - 1);
  const played = [];
  let field = shuffled(upTo(people), random).map((id) => newcomer(id));
  for (const round of upTo(count)) {
    const paired = pairRound(field, count - round - 1);
    played.push({ field, paired, isLast: round === count - 1 });
    if (!paired) break;
    const after = new Map(structuredClone(field).map((player) => [player.id, player]));
    for (const [x, o] of paired.pairs.map((pair) => pair.map((id) => after.get(id)))) {
      const score = pick([0, 0.5, 1], random);
      Object.assign(x, { points: x.points + score, opponents: [...x.opponents, o.id], sides: [...x.sides, 'X'] });
      Object.assign(o, { points: o.points + 1 - score, opponents: [...o.opponents, x.id], sides: [...o.sides, 'O'] });
    }
    const idle = after.get(paired.bye);
    if (idle) Object.assign(idle, { points: idle.points + 1, hasHadBye: true });
    field = [...after.values()].filter(() => random() >= dropRate);
  }
  return played;
}

const tournaments = (minPeople, maxPeople, dropRates = [0, 0.05, 0.3]) =>
  fc.record({
    people: fc.integer({ min: minPeople, max: maxPeople }),
    rounds: fc.integer({ min: 1, max: 10 }),
    dropRate: fc.constantFrom(...dropRates),
    seed: fc.integer(),
  });

const forRounds = (arbitrary, numRuns, check) =>
  fc.assert(
    fc.property(arbitrary, (setting) => {
      for (const { field, paired, isLast } of simulate(setting)) check(field, paired, isLast);
    }),
    { numRuns },
  );

const find = (field, id) => field.find((player) => player.id === id);
const areStrangers = (a, b) => !a.opponents.includes(b.id);
const keepsSidesLevel = (a, b) => Math.min(surplusOf(a), surplusOf(b)) < 2 && Math.max(surplusOf(a), surplusOf(b)) > -2;

/** Tries every way to pair the field, to see if one has only pairs that pass `isGood`. */
function canPair(field, isGood) {
  if (field.length % 2 === 1) {
    return field.some((idle) => !idle.hasHadBye && canPair(field.toSpliced(field.indexOf(idle), 1), isGood));
  }
  const [first, ...others] = field;
  return !first || others.some((other, index) => isGood(first, other) && canPair(others.toSpliced(index, 1), isGood));
}

test('from 3 to 64 people, everyone is paired once, nobody has two byes, and no repeat could have been avoided', () => {
  const check = (field, paired) => {
    if (!paired) return expect(field.length > 1 && canPair(field, areStrangers)).toBe(false);
    const placed = [...paired.pairs.flat(), ...(paired.bye === null ? [] : [paired.bye])];
    expect(placed.toSorted()).toEqual(field.map(({ id }) => id).toSorted());
    expect(find(field, paired.bye)?.hasHadBye ?? false).toBe(false);
    const hasRepeat = paired.pairs.some(([x, o]) => find(field, x).opponents.includes(o));
    return expect(hasRepeat && canPair(field, areStrangers)).toBe(false);
  };
  forRounds(tournaments(3, 12), 150, check);
  forRounds(tournaments(13, 64), 30, check);
});

test('if nobody drops out, nobody ever meets twice, even in as many rounds as there are opponents', () => {
  const longest = tournaments(3, 13, [0]).map((setting) => ({ ...setting, rounds: 10 }));
  forRounds(longest, 100, (field, paired) => {
    expect(paired.pairs.filter(([x, o]) => find(field, x).opponents.includes(o))).toEqual([]);
  });
});

test('X goes to whoever has had it less, unless that gives someone one side three times in a row', () => {
  forRounds(tournaments(3, 20), 40, (field, paired) => {
    for (const [x, o] of (paired?.pairs ?? []).map((pair) => pair.map((id) => find(field, id)))) {
      expect(surplusOf(x) <= surplusOf(o) || hasRunOf('O', x) || hasRunOf('X', o)).toBe(true);
    }
  });
});

test('nobody has one side three times in a row if the round can be paired otherwise', () => {
  const canChangeSides = (a, b) => areStrangers(a, b) && ['X', 'O'].every((s) => !hasRunOf(s, a) || !hasRunOf(s, b));
  const check = (field, paired, isLast) => {
    const hasThird = paired?.pairs.some(([x, o]) => hasRunOf('X', find(field, x)) || hasRunOf('O', find(field, o)));
    // In an earlier round of a small field, the other pairs may be needed to keep later rounds free of repeats.
    if (!isLast && field.length < 22) return;
    const playing = field.filter(({ id }) => id !== paired?.bye);
    expect(Boolean(hasThird) && canPair(playing, canChangeSides)).toBe(false);
  };
  forRounds(tournaments(3, 12), 150, check);
  forRounds(tournaments(22, 64, [0]), 8, check);
});

test('the last bye goes to the lowest-ranked player without one, unless that forces a repeat', () => {
  forRounds(tournaments(3, 11), 300, (field, paired, isLast) => {
    if (!isLast || !paired || paired.bye === null) return;
    const fromBottom = field.toSorted((a, b) => b.points - a.points).reverse();
    const due = fromBottom.find(
      (idle) =>
        !idle.hasHadBye &&
        canPair(
          field.filter((p) => p !== idle),
          areStrangers,
        ),
    );
    expect(paired.bye).toBe(due?.id ?? paired.bye);
  });
});

test('where there are opponents to choose from, nobody gets one side three times more than the other', () => {
  forRounds(tournaments(22, 64, [0, 0.02]), 20, (field, paired) => {
    expect(paired.pairs.filter(([x, o]) => !keepsSidesLevel(find(field, x), find(field, o)))).toEqual([]);
  });
});

test('level sides come before near scores', () => {
  const surpluses = [2, 2, -2, -2];
  const field = [3, 3, 0, 0].map((points, id) =>
    newcomer(id, { points, sides: [...(surpluses[id] > 0 ? 'XXOX' : 'OOXO')] }),
  );
  expect(pairRound(field, 0).pairs.map(([x, o]) => [surpluses[x], surpluses[o]])).toEqual([
    [-2, 2],
    [-2, 2],
  ]);
});

test('someone who has met everyone near them gets an opponent from far down the table', () => {
  const field = upTo(30).map((id) => newcomer(id, { opponents: id === 0 ? upTo(20).slice(1) : id < 20 ? [0] : [] }));
  expect(Math.max(...pairRound(field, 0).pairs.find((pair) => pair.includes(0)))).toBeGreaterThanOrEqual(20);
});

test('people with near scores meet, and the last gets the bye', () => {
  const field = [0, 4, 2, 3.5, 1, 2, 1].map((points, id) => newcomer(id, { points }));
  const { pairs, bye } = pairRound(field, 0);
  expect([pairs.map((pair) => pair.toSorted().join()), bye]).toEqual([['1,3', '2,5', '4,6'], 0]);
});

test('two leaders meet even if that widens the gaps below them', () => {
  const field = [
    ...[0, 1].map((id) => newcomer(id, { points: 4 })),
    ...[2, 3].map((id) => newcomer(id, { points: 2, opponents: [5 - id] })),
    ...[4, 5].map((id) => newcomer(id, { points: 0 })),
  ];
  expect(pairRound(field, 0).pairs[0].toSorted()).toEqual([0, 1]);
});

test.each([
  ['nobody', []],
  ['one player', [newcomer(0)]],
  ['two who have met', [newcomer(0, { opponents: [1] }), newcomer(1, { opponents: [0] })]],
  ['three who have each had a bye', upTo(3).map((id) => newcomer(id, { hasHadBye: true }))],
])('there is no round for %s', (_, field) => {
  expect(pairRound(field, 1)).toBeUndefined();
});

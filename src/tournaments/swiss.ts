// Swiss pairing as a matching problem. Every possible pair has a cost, and Edmonds' blossom algorithm finds the cheapest
// way to pair everyone. The aims, each of which outweighs all the later ones, are:
//
//   1. Nobody meets twice, in this round or in a later one.
//   2. The bye goes to the lowest-ranked player who has had none.
//   3. Nobody has one side three times in a row, or three times more than the other.
//   4. Players with near scores meet.

import { highest, ranked } from '../opponents/ranking.js';
import type { Mark } from '../rules/board.js';
import { requireInstalled } from '../support/package.js';

export type PairOf<Item> = readonly [Item, Item];

/** What the pairing needs to know of a player. */
export interface Candidate {
  readonly id: number;
  readonly points: number;
  /** The ids of the opponents so far, with one entry for each round. */
  readonly opponents: readonly number[];
  readonly hasHadBye: boolean;
  /** The player's side in each game so far. */
  readonly sides: readonly Mark[];
}

interface PairedRound {
  /** The leaders' pair comes first. In each pair, the first player begins as X. */
  readonly pairs: readonly PairOf<number>[];
  readonly bye: number | null;
}

/** Each cost outweighs all the cheaper ones of a whole round together. All sums stay whole and exact. */
const COST = { repeat: 2 ** 46, thirdInARow: 2 ** 40, thirdSurplusGame: 2 ** 34, scoreGap: 2 ** 6, sameSideDue: 1 };

/** In a large field, a player's best opponent is nearly always within this many places. */
const NEAR_PLACES = 12;

/**
 * Pairs a round, after which `laterRounds` more are to be played. Players with equal points keep their given order.
 * Returns `undefined` if so few are left that someone would need a second bye, or nobody would get a new opponent.
 */
export function pairRound(candidates: readonly Candidate[], laterRounds: number): PairedRound | undefined {
  const field = ranked(candidates, ({ points }) => points);
  const byes = field.length % 2 === 0 ? [undefined] : field.filter(({ hasHadBye }) => !hasHadBye).reverse();
  const plan = planWithoutRepeats(field, byes, laterRounds) ?? planWithFewestRepeats(field, byes);
  if (!plan || plan.pairs.every((pair) => haveMet(...pair))) return undefined;
  return { pairs: plan.pairs.map(withSides), bye: plan.bye?.id ?? null };
}

/** Who sits the round out, if anyone does. */
type Bye = Candidate | undefined;

interface Plan {
  readonly pairs: readonly PairOf<Candidate>[];
  readonly bye: Bye;
}

/** Among few people, the cheapest pairs can leave no way to pair a later round without a repeat, so this looks ahead. */
function planWithoutRepeats(field: readonly Candidate[], byes: readonly Bye[], laterRounds: number): Plan | undefined {
  // In the search, the bye is one more opponent, whom nobody may meet twice.
  const hadBye = field.filter(({ hasHadBye }) => hasHadBye).map(({ id }) => id);
  const nobody: Candidate = { id: -1, points: 0, opponents: hadBye, hasHadBye: false, sides: [] };
  for (const bye of byes) {
    const cheapest = new Map(cheapestPairs(field.filter((player) => player !== bye)));
    const wishes: PairTest[] = [
      (higher, lower) => cheapest.get(higher) === lower,
      (higher, lower) => costOf(higher, lower) < COST.thirdInARow,
      () => true,
    ];
    for (const isWished of wishes) {
      const fits: PairTest = (higher, lower) =>
        lower === nobody ? higher === bye : higher !== bye && lower !== bye && isWished(higher, lower);
      const pairs = firstRoundOfSchedule(bye ? [...field, nobody] : field, laterRounds + 1, fits);
      if (pairs) return { pairs: pairs.filter(([, lower]) => lower !== nobody), bye };
    }
  }
  return undefined;
}

/** So many have dropped out that the rounds cannot all be played without a repeat. This one has as few as it can. */
function planWithFewestRepeats(field: readonly Candidate[], byes: readonly Bye[]): Plan | undefined {
  const plans = byes.map((bye) => ({ bye, pairs: cheapestPairs(field.filter((player) => player !== bye)) }));
  return highest(plans, ({ pairs }) => -pairs.filter((pair) => haveMet(...pair)).length)[0];
}

/** Like every function of two players here, it takes the higher-ranked one first. */
type PairTest = (higher: Candidate, lower: Candidate) => boolean;

const haveMet: PairTest = (higher, lower) => lower.opponents.includes(higher.id);

/** How many more of these games were played as X than as O. */
const surplusOf = (sides: readonly Mark[]): number => sides.reduce((total, side) => total + (side === 'X' ? 1 : -1), 0);

/** 1 if the player's last two games were as X, -1 if they were as O, and otherwise 0. */
const runOf = ({ sides }: Candidate): number => Math.trunc(surplusOf(sides.slice(-2)) / 2);

function costOf(higher: Candidate, lower: Candidate): number {
  const meetings = lower.opponents.filter((id) => id === higher.id).length;
  // A gap weighs more near the top, so that the leaders meet each other even at the price of wider gaps further down.
  const gap = 2 * (higher.points - lower.points) * (2 * higher.points + 1);
  const [x, o] = higher.id === withSides([higher, lower])[0] ? [higher, lower] : [lower, higher];
  return (
    meetings * COST.repeat +
    (runOf(x) > 0 || runOf(o) < 0 ? COST.thirdInARow : 0) +
    (surplusOf(x.sides) >= 2 || surplusOf(o.sides) <= -2 ? COST.thirdSurplusGame : 0) +
    gap ** 2 * COST.scoreGap +
    (surplusOf(x.sides) * surplusOf(o.sides) > 0 ? COST.sameSideDue : 0)
  );
}

/** A run of two games on one side is ended. Otherwise X goes to whoever has had it less, or had O last, or ranks lower. */
function withSides([higher, lower]: PairOf<Candidate>): PairOf<number> {
  const difference =
    runOf(higher) - runOf(lower) ||
    surplusOf(higher.sides) - surplusOf(lower.sides) ||
    surplusOf(higher.sides.slice(-1)) - surplusOf(lower.sides.slice(-1));
  return difference < 0 ? [higher.id, lower.id] : [lower.id, higher.id];
}

/** Takes edges as `[vertex, vertex, weight]`, and returns each vertex's partner in the heaviest matching. */
type Blossom = (edges: number[][], mustMatchMost: boolean) => number[];

/** Looking only at near places takes far less time. The whole field is searched if they leave anyone a bad pairing. */
function cheapestPairs(field: readonly Candidate[]): PairOf<Candidate>[] {
  const near = cheapestWithin(field, NEAR_PLACES);
  const isGood = near.length === field.length / 2 && near.every((pair) => costOf(...pair) < COST.thirdSurplusGame);
  return isGood ? near : cheapestWithin(field, field.length);
}

function cheapestWithin(field: readonly Candidate[], places: number): PairOf<Candidate>[] {
  // The library is loaded here, so that a bot without tournaments never loads it.
  const blossom = requireInstalled<Blossom>('edmonds-blossom-fixed');
  const edges = field.flatMap((higher, i) =>
    field.slice(i + 1, i + 1 + places).map((lower, offset) => [i, i + 1 + offset, -costOf(higher, lower)]),
  );
  return blossom(edges, true).flatMap((j, i) => {
    const [higher, lower] = [field[i], field[j]];
    return higher && lower && i < j ? [[higher, lower]] : [];
  });
}

/** A schedule that exists is found in far fewer steps than this, but proving that there is none could take years. */
const MAX_STEPS = 5000;

/**
 * Searches by backtracking for `rounds` rounds in which everyone has a new opponent, and returns the first, whose pairs
 * all pass `fitsFirstRound`. `players` is an even number of players, best first. Each is offered the nearest rival first.
 */
function firstRoundOfSchedule(
  players: readonly Candidate[],
  rounds: number,
  fitsFirstRound: PairTest,
): PairOf<Candidate>[] | undefined {
  const pairsPerRound = players.length / 2;
  const chosen: PairOf<Candidate>[] = [];
  /** For each player, those further down whom they can still be given. */
  const unmet = new Map(
    players.map((higher, index) => [higher, new Set(players.slice(index + 1).filter((p) => !haveMet(higher, p)))]),
  );
  let steps = 0;

  const pairUp = (unpaired: readonly Candidate[]): boolean => {
    if (chosen.length === rounds * pairsPerRound) return true;
    const [higher, ...others] = unpaired;
    if (higher === undefined) return pairUp(players);
    for (const lower of others) {
      if (chosen.length < pairsPerRound && !fitsFirstRound(higher, lower)) continue;
      if (steps > MAX_STEPS || !unmet.get(higher)?.delete(lower)) continue;
      steps++;
      chosen.push([higher, lower]);
      if (pairUp(others.filter((player) => player !== lower))) return true;
      chosen.pop();
      unmet.get(higher)?.add(lower);
    }
    return false;
  };
  return pairUp(players) ? chosen.slice(0, pairsPerRound) : undefined;
}

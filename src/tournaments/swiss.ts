// Swiss pairing as a matching problem. Every possible pair has a cost, and Edmonds' blossom algorithm finds the cheapest
// way to pair everyone. With an odd number of people the bye is one more opponent, whom nobody may meet twice.

import { ranked } from '../opponents/ranking.js';
import { requireInstalled } from '../support/package.js';

/** What the pairing needs to know of a player. */
export interface Candidate {
  readonly id: number;
  readonly points: number;
  /** The ids of the opponents so far, with one entry for each round. */
  readonly opponents: readonly number[];
  readonly hasHadBye: boolean;
  /** How many more games the player has had as X than as O. */
  readonly xSurplus: number;
}

interface PairedRound {
  /** The leaders' pair comes first. In each pair, the first player begins as X. */
  readonly pairs: readonly PairOf<number>[];
  readonly bye: number | null;
}

/** Each cost outweighs all the cheaper ones of a whole round together. All sums stay whole and exact. */
const COST = { repeat: 2 ** 40, thirdSurplusGame: 2 ** 34, scoreGap: 2 ** 6, sameSideDue: 1 };

const BYE = -1;

/** In a large field, a player's best opponent is nearly always within this many places. */
const NEAR_PLACES = 12;

/**
 * Pairs a round, after which `laterRounds` more are to be played. Players with equal points keep their given order.
 * Returns `undefined` if so few are left that someone would need a second bye, or nobody would get a new opponent.
 */
export function pairRound(candidates: readonly Candidate[], laterRounds: number): PairedRound | undefined {
  const isOdd = candidates.length % 2 === 1;
  if (isOdd && candidates.every(({ hasHadBye }) => hasHadBye)) return undefined;
  const field = ranked(candidates, ({ points }) => points);
  if (isOdd) field.push(byeFor(field));

  // Among few people, the cheapest pairs can leave no way to pair a later round without a repeat.
  const cheapest = cheapestPairs(field);
  const isDeadEnd = !scheduleWithoutRepeats(field, haveMet, laterRounds, cheapest);
  const pairs = (isDeadEnd && scheduleWithoutRepeats(field, haveMet, laterRounds + 1)?.[0]) || cheapest;
  const playing = pairs.filter(([, lower]) => lower.id !== BYE);
  if (playing.every((pair) => haveMet(...pair))) return undefined;
  return { pairs: playing.map(withSides), bye: pairs.find(([, lower]) => lower.id === BYE)?.[0].id ?? null };
}

/** The bye ranks below everyone, so it goes to a player near the bottom. */
const byeFor = (field: readonly Candidate[]): Candidate => ({
  id: BYE,
  points: Math.min(...field.map(({ points }) => points)) - 1,
  opponents: field.filter(({ hasHadBye }) => hasHadBye).map(({ id }) => id),
  hasHadBye: false,
  xSurplus: 0,
});

// These functions take the higher-ranked player first, so the bye is always `lower`.
const haveMet = (higher: Candidate, lower: Candidate): boolean => lower.opponents.includes(higher.id);

function costOf(higher: Candidate, lower: Candidate): number {
  const meetings = lower.opponents.filter((id) => id === higher.id).length;
  // A gap weighs more near the top, so that the leaders meet each other even at the price of wider gaps further down.
  const gap = 2 * (higher.points - lower.points) * (2 * higher.points + 1);
  const isSameSideDue = higher.xSurplus * lower.xSurplus > 0;
  const areBothAtLimit = isSameSideDue && Math.min(Math.abs(higher.xSurplus), Math.abs(lower.xSurplus)) >= 2;
  return (
    meetings * COST.repeat +
    (areBothAtLimit ? COST.thirdSurplusGame : 0) +
    gap ** 2 * COST.scoreGap +
    (isSameSideDue ? COST.sameSideDue : 0)
  );
}

/** X goes to whoever has had it less, and otherwise to the lower-ranked player. */
const withSides = ([higher, lower]: PairOf<Candidate>): PairOf<number> =>
  higher.xSurplus < lower.xSurplus ? [higher.id, lower.id] : [lower.id, higher.id];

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
    field.slice(i + 1, i + 1 + places).flatMap((lower, offset) => {
      const isSecondBye = lower.id === BYE && higher.hasHadBye;
      return isSecondBye ? [] : [[i, i + 1 + offset, -costOf(higher, lower)]];
    }),
  );
  return blossom(edges, true).flatMap((j, i) => {
    const [higher, lower] = [field[i], field[j]];
    return higher && lower && i < j ? [[higher, lower]] : [];
  });
}

export type PairOf<Player> = readonly [Player, Player];

/** A schedule that exists is found in far fewer steps than this, but proving that there is none could take years. */
const MAX_STEPS = 5000;

/**
 * Searches by backtracking for `rounds` rounds in which everyone has a new opponent, given that the pairs of `planned`
 * meet as well. `players` is an even number of players, best first, and each is offered their nearest rivals first.
 */
function scheduleWithoutRepeats<Player>(
  players: readonly Player[],
  haveMet: (higher: Player, lower: Player) => boolean,
  rounds: number,
  planned: readonly PairOf<Player>[] = [],
): PairOf<Player>[][] | undefined {
  const pairsPerRound = players.length / 2;
  const chosen: PairOf<Player>[] = [];
  /** For each player, those further down whom they can still be given. */
  const unmet = new Map(
    players.map((higher, index) => [higher, new Set(players.slice(index + 1).filter((p) => !haveMet(higher, p)))]),
  );
  for (const [higher, lower] of planned) unmet.get(higher)?.delete(lower);
  let steps = 0;

  const pairUp = (unpaired: readonly Player[]): boolean => {
    if (chosen.length === rounds * pairsPerRound) return true;
    const [higher, ...others] = unpaired;
    if (higher === undefined) return pairUp(players);
    for (const lower of others) {
      if (steps > MAX_STEPS || !unmet.get(higher)?.delete(lower)) continue;
      steps++;
      chosen.push([higher, lower]);
      if (pairUp(others.filter((player) => player !== lower))) return true;
      chosen.pop();
      unmet.get(higher)?.add(lower);
    }
    return false;
  };
  return pairUp(players) ? Array.from({ length: rounds }, () => chosen.splice(0, pairsPerRound)) : undefined;
}

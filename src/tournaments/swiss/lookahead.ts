export type Pair<Player> = readonly [Player, Player];

/** A schedule that exists is found in far fewer steps than this, but proving that there is none could take years. */
const MAX_STEPS = 5000;

/**
 * Searches by backtracking for `rounds` rounds in which everyone has a new opponent, given that the pairs of `planned`
 * meet as well. `players` is an even number of players, best first, and each is offered their nearest rivals first.
 */
export function scheduleWithoutRepeats<Player>(
  players: readonly Player[],
  haveMet: (higher: Player, lower: Player) => boolean,
  rounds: number,
  planned: readonly Pair<Player>[] = [],
): Pair<Player>[][] | undefined {
  const pairsPerRound = players.length / 2;
  const chosen: Pair<Player>[] = [];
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

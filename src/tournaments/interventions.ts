// What the core's own commands do to tournaments.
import type { FeatureParts } from '../discord/commands/feature.js';
import { changeTournament } from './change.js';
import { cancelled, forgotten } from './lifecycle.js';
import { tournamentIdsOf, tournamentIdsUsing } from './store.js';

/** For a manager: calls off the tournament of this channel or thread. Resolves to whether there was one. */
export async function cancelTournamentsIn(parts: FeatureParts, channelId: string): Promise<boolean> {
  const ids = await tournamentIdsUsing(parts.database, channelId);
  for (const id of ids) await changeTournament(parts, id, cancelled);
  return ids.length > 0;
}

/** This must come before a person who is to be forgotten resigns their games, or each would be followed by the next. */
export async function leaveTournaments(parts: FeatureParts, userId: string): Promise<void> {
  for (const id of await tournamentIdsOf(parts.database, userId)) {
    await changeTournament(parts, id, (tournament) => forgotten(tournament, userId));
  }
}

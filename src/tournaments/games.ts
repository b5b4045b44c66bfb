// A tournament's games are ordinary games of the core. This file creates them, ends those that must not go on, and
// counts their results.
import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { FeatureParts } from '../discord/commands/feature.js';
import type { Sender } from '../discord/messages/send.js';
import { arrangeGame } from '../games/arranged.js';
import type { EndedGame } from '../games/game.js';
import { calledOff, forfeited } from '../games/lifecycle.js';
import { announce, save } from '../games/save.js';
import type { GameService } from '../games/service.js';
import type { GameWrite } from '../games/store.js';
import type { Mark } from '../rules/board.js';
import type { JobHandler } from '../scheduler/jobs.js';
import { saveGame } from '../store/games.js';
import { SECOND } from '../support/time.js';
import { changeTournament, withLock } from './change.js';
import { JOBS } from './jobs.js';
import { gameEnded, withGame } from './lifecycle.js';
import { boardCaption } from './screens/notices.js';
import { publicTheme } from './screens/theme.js';
import { writeTournament } from './store.js';
import {
  droppedSides,
  openPairings,
  type Pairing,
  pairingsDue,
  playerById,
  sidesOf,
  type Tournament,
} from './tournament.js';

const DISCORD_EPOCH = Date.UTC(2015, 0, 1);

/** Discord's clock may be behind this computer's, and a game's id must still be older than its board's. */
const CLOCK_SKEW_MS = 5 * SECOND;

/** Other games have the id of an interaction. These ids are built the same way, from the time and 22 further bits. */
const newGameId = (now: number): string =>
  String((BigInt(now - CLOCK_SKEW_MS - DISCORD_EPOCH) << 22n) + BigInt(randomInt(2 ** 22)));

/** Creates the games that are due. Resolves to `false` if some still are, because the tournament changed meanwhile. */
export async function createGames(parts: FeatureParts, tournament: Tournament, channelId: string): Promise<boolean> {
  // Planning a game reads other tables, so it comes before the transaction.
  const plans: { pairing: Pairing; write: GameWrite }[] = [];
  for (const pairing of pairingsDue(tournament)) {
    const write = await planGame(parts, tournament, pairing, channelId);
    if (write) plans.push({ pairing, write });
  }

  const stored = await withLock(parts, tournament.id, async (sql, before) => {
    let after = before;
    const writes: GameWrite[] = [];
    const isSameRound = before.rounds.length === tournament.rounds.length;
    for (const { pairing, write } of isSameRound ? plans : []) {
      // Another process may have created this game in the meantime, or one of its players may have gone.
      const due = pairingsDue(after).find((candidate) => isDeepStrictEqual(candidate, pairing));
      if (!due || droppedSides(after, due).length > 0 || !(await saveGame(sql, write))) continue;
      after = withGame(after, due, write.game.id);
      writes.push(write);
    }
    await writeTournament(sql, before, after);
    return { writes, isComplete: pairingsDue(after).length === 0 };
  });
  for (const write of stored?.writes ?? []) announce(parts.service, undefined, write.game, write);
  return stored?.isComplete ?? true;
}

async function planGame(parts: FeatureParts, tournament: Tournament, pairing: Pairing, channelId: string) {
  const { guildId, locale, variant, pace, canRead } = tournament;
  const sides = sidesOf(pairing);
  const [X, O] = [playerById(tournament, sides.X).userId, playerById(tournament, sides.O).userId];
  if (X === null || O === null) return undefined;
  const id = newGameId(parts.service.clock.now());
  const sender: Sender = { id, userId: X, guildId, channelId, channelLocale: locale, messageId: null, canRead };
  const caption = boardCaption(await publicTheme(parts, tournament), tournament, pairing);
  const match = { players: { X, O }, variant, pace, endJob: JOBS.result, tag: tournament.id, caption };
  return arrangeGame(parts.service, sender, match);
}

/** Resigns the games of those who have left. Once the tournament has ended, it calls off all its games instead. */
export async function endGames({ service }: FeatureParts, tournament: Tournament): Promise<void> {
  for (const pairing of openPairings(tournament)) {
    const [loser] = droppedSides(tournament, pairing);
    if (pairing.gameId === null) continue;
    if (tournament.state === 'ended') await endGame(service, pairing.gameId);
    else if (loser) await endGame(service, pairing.gameId, loser);
  }
}

/** `loser` resigns the game. Without one it is called off. */
async function endGame(service: GameService, id: string, loser?: Mark): Promise<void> {
  const game = await service.store.games.get(id);
  if (!game || game.state === 'ended') return;
  const now = service.clock.now();
  const next = loser ? forfeited(game, loser, 'resignation', now) : calledOff(game, 'aborted', now);
  if (!(await save(service, game, next))) await endGame(service, id, loser);
}

export const resultHandler = (parts: FeatureParts): JobHandler<EndedGame> => ({
  kind: JOBS.result,
  // A round would wait for ever for a result that was given up.
  isEssential: true,
  async run({ payload: game }) {
    await changeTournament(parts, String(game.arrangement?.tag), (tournament, now) => gameEnded(tournament, game, now));
    return 'done';
  },
});

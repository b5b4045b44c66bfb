// What takes a tournament further: the job that creates and ends its games, and the one that counts their results.
// Its games are ordinary games of the core.

import { isDeepStrictEqual } from 'node:util';
import type { App } from '../discord/feature.js';
import { channelAccess } from '../discord/messages/access.js';
import type { Actor, EndedGame, LiveGame } from '../games/game.js';
import { calledOff, forfeited } from '../games/lifecycle.js';
import { stopGame } from '../games/play.js';
import { transact } from '../games/save.js';
import { arrangeGame } from '../games/start.js';
import { updateGame } from '../games/update.js';
import type { JobHandler, JobResult } from '../scheduler/jobs.js';
import { ignoreTryLater, TryLater } from '../support/errors.js';
import { DAY } from '../support/time.js';
import { changeTournament, JOBS, newId, touch, withLock } from './change.js';
import { gameEnded, withGame, without } from './lifecycle.js';
import { boardCaption, publicTheme, titleOf } from './screens.js';
import { deleteTournament, readTournament, writeTournament } from './store.js';
import {
  droppedSides,
  openPairings,
  type Pairing,
  pairingsDue,
  playerById,
  playersBySide,
  type Tournament,
  userIdsOf,
} from './tournament.js';

/** By then its last messages have been posted, or given up. */
const KEEP_AFTER_END_MS = DAY;

/** The players are waiting, so a thread that Discord fails to open this often is done without. */
const MAX_THREAD_ATTEMPTS = 3;

/** Does whatever the tournament is waiting for, from its start to its deletion. A change stores this job anew. */
export const workHandler = (app: App): JobHandler => ({
  kind: JOBS.work,
  // Nothing else would take the tournament further, and it would hold its channel for ever.
  isEssential: true,
  async run({ id, attempts }): Promise<JobResult> {
    const tournament = await readTournament(app.database, id);
    if (!tournament || tournament.state === 'open') return;

    await endGames(app, tournament);
    if (tournament.ending) {
      const deleteAt = tournament.ending.at + KEEP_AFTER_END_MS;
      return app.clock.now() < deleteAt ? { runAt: deleteAt } : transact(app, (tx) => deleteTournament(tx, id));
    }
    if (tournament.boardChannelId === null) return chooseBoardChannel(app, tournament, attempts);

    const isComplete =
      pairingsDue(tournament).length === 0 || (await createGames(app, tournament, tournament.boardChannelId));
    // Any change also settles the pairings of someone who has been forgotten, and stores this job again for the rest.
    if (!isComplete) await touch(app, id);
  },
});

/** Opens a thread on the tournament's message, or else settles for its channel. */
async function chooseBoardChannel(app: App, tournament: Tournament, attempts: number): Promise<void> {
  const { id, channelId, message, mayOpenThread } = tournament;
  const name = titleOf(await publicTheme(app, tournament), tournament);
  const opening =
    mayOpenThread && message.id !== null ? app.messages.openThreadOn(channelId, message.id, name) : undefined;
  const threadId = await opening?.catch((error: unknown) => {
    if (attempts < MAX_THREAD_ATTEMPTS && error instanceof TryLater) throw new TryLater(error.message);
    return ignoreTryLater(error);
  });
  const chosen = threadId ?? channelId;
  await changeTournament(app, id, (current) => ({ ...current, boardChannelId: current.boardChannelId ?? chosen }));
}

/** Creates the games that are due. Resolves to `false` if some still are, because the tournament changed meanwhile. */
async function createGames(app: App, tournament: Tournament, channelId: string): Promise<boolean> {
  // Planning a game reads other tables, so it comes before the transaction.
  const plans: Plan[] = [];
  for (const pairing of pairingsDue(tournament)) {
    const plan = await planGame(app, tournament, pairing, channelId);
    if (plan) plans.push(plan);
  }

  const isComplete = await withLock(app, tournament.id, async (tx, before) => {
    let after = before;
    const isSameRound = before.rounds.length === tournament.rounds.length;
    for (const { pairing, game, sender } of isSameRound ? plans : []) {
      // Another process may have created this game in the meantime, or one of its players may have gone.
      const due = pairingsDue(after).find((candidate) => isDeepStrictEqual(candidate, pairing));
      if (!due || droppedSides(after, due).length > 0) continue;
      await tx.save(undefined, game, sender);
      after = withGame(after, due, game.id);
    }
    await writeTournament(tx, before, after);
    return pairingsDue(after).length === 0;
  });
  return isComplete ?? true;
}

interface Plan {
  readonly pairing: Pairing;
  readonly game: LiveGame;
  readonly sender: Actor;
}

async function planGame(
  app: App,
  tournament: Tournament,
  pairing: Pairing,
  channelId: string,
): Promise<Plan | undefined> {
  const { guildId, locale, variant, pace, canRead, canAttach } = tournament;
  const sides = playersBySide(pairing);
  const [X, O] = [playerById(tournament, sides.X).userId, playerById(tournament, sides.O).userId];
  if (X === null || O === null) return undefined;

  const place = {
    guildId,
    channelId,
    channelLocale: locale,
    messageId: null,
    access: channelAccess(canRead, canAttach),
  };
  // No person is behind this actor. It has no token, so the outbox posts the board through the channel.
  const sender = { ...place, id: newId(app.clock.now()), userId: X, ping: [X, O] };
  const caption = boardCaption(await publicTheme(app, tournament), tournament, pairing);
  const match = { players: { X, O }, variant, pace, endJob: JOBS.result, tag: tournament.id, caption };
  return { pairing, sender, game: await arrangeGame(app, sender, match) };
}

/**
 * Resigns the games of those who have left. A removed player's game is only stopped, so that no manager can hand out
 * ratings. Once the tournament has ended, all its games are called off.
 */
async function endGames(app: App, tournament: Tournament): Promise<void> {
  const { clock } = app;
  for (const pairing of openPairings(tournament)) {
    if (pairing.gameId === null) continue;
    const [loser] = droppedSides(tournament, pairing);
    if (tournament.state === 'ended') {
      await updateGame(app, pairing.gameId, (game) => ({ game: calledOff(game, 'aborted', clock.now()) }));
    } else if (pairing.players.some((id) => playerById(tournament, id).exit === 'removed')) {
      await stopGame(app, pairing.gameId);
    } else if (loser) {
      await updateGame(app, pairing.gameId, (game) => ({ game: forfeited(game, loser, 'resignation', clock.now()) }));
    }
  }
}

export const resultHandler = (app: App): JobHandler<EndedGame> => ({
  kind: JOBS.result,
  // A round would wait for ever for a result that was given up.
  isEssential: true,
  async run({ payload: game }) {
    const id = String(game.arrangement?.tag);
    // A ban may stop a game before it takes its player out of the tournament. The point must still go to the opponent.
    const banned = game.ending.reason === 'stopped' ? await bannedPlayersOf(app, id, game.id) : [];
    await changeTournament(app, id, (tournament, now) => {
      const remaining = banned.reduce((current, userId) => without(current, userId, 'removed'), tournament);
      return gameEnded(remaining, game, now);
    });
  },
});

async function bannedPlayersOf({ database, store }: App, id: string, gameId: string): Promise<string[]> {
  const tournament = await readTournament(database, id);
  const pairing = tournament && openPairings(tournament).find((candidate) => candidate.gameId === gameId);
  if (!pairing) return [];
  const banned = [];
  for (const userId of userIdsOf(pairing.players.map((player) => playerById(tournament, player)))) {
    if (await store.guard(tournament.guildId, userId)) banned.push(userId);
  }
  return banned;
}

// Erasing a person or a server. The command in Discord, the command line and the library all do it through this file.

import { type LiveGame, seatedIn } from '../games/game.js';
import { leaveGame, stopGame } from '../games/play.js';
import { searchLiveGames } from '../store/games.js';
import { SECOND, within } from '../support/time.js';
import type { App } from './feature.js';

/** Another process finds a job within ten seconds, so this many looks, a quarter of a second apart, are enough. */
const LOOKS_FOR_CLOSED_BOARDS = 60;

/** The live games and challenges in which a person has a seat. */
export const seatsOf = async ({ store }: App, userId: string): Promise<LiveGame[]> =>
  (await store.games.ofPlayer(userId)).filter((game) => seatedIn(game).includes(userId));

/**
 * Erases a person everywhere. Only they or a manager may take their seat in a live game from them, so while they have one
 * this erases nothing and resolves to `false`, unless they have agreed to resign.
 */
export async function forgetPerson(app: App, userId: string, { resigns = false } = {}): Promise<boolean> {
  const { store, registry } = app;
  if (!resigns && (await seatsOf(app, userId)).length > 0) return false;

  // The features go first, or one that arranges games would follow each resigned game with the next.
  for (const feature of registry.features) await feature.forgetPerson?.(app, userId);
  // Challenges to the person hold their id too, and are declined.
  for (const { id } of await store.games.ofPlayer(userId))
    await leaveGame(app, userId, id, resigns ? undefined : 'invited');
  if ((await seatsOf(app, userId)).length > 0) return false;

  store.records.names.dropUnsaved(userId);
  await store.eraser.erasePerson(userId);
  return true;
}

/** Stops all play in a server, and erases all that is kept about it. Its members' data elsewhere stays. */
export async function forgetServer(app: App, guildId: string): Promise<void> {
  const { store, registry } = app;
  for (const feature of registry.features) await feature.forgetServer?.(app, guildId);
  for (const { id } of await searchLiveGames(app.database, { guildId })) await stopGame(app, id);
  await waitForClosedBoards(app, guildId);

  store.records.names.dropUnsaved(guildId);
  await store.eraser.eraseServer(guildId);
  app.settings.dropCached(guildId);
}

/** The jobs that close the boards read their games, which must not be erased first. The bot may be down, so this gives up. */
async function waitForClosedBoards({ database, scheduler, clock }: App, guildId: string): Promise<void> {
  await within(2 * SECOND, scheduler.tasks.finish());
  // A job that has failed before would only make the wait longer.
  const query = "SELECT 1 FROM jobs WHERE guild_id = $1 AND kind = 'sync' AND (attempts = 0 OR lease_id IS NOT NULL)";
  for (let looks = 0; looks < LOOKS_FOR_CLOSED_BOARDS && (await database.one(query, [guildId])); looks++) {
    await clock.sleep(SECOND / 4);
  }
}

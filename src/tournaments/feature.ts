// Tournaments, as the rest of the bot sees them.
//
//   tournament.ts, lifecycle.ts, swiss.ts    the data, and the pure steps that change it
//   change.ts, store.ts                      a step and all its consequences, as one transaction
//   commands.ts                              what people do by command and button
//   timer.ts, work.ts, messages.ts           what the bot does by itself
//   weekly.ts, wall-clock.ts                 a tournament that comes back every week
//   screens.ts                               what people see

import type { Feature } from '../discord/feature.js';
import type { Sql } from '../store/database.js';
import { changeTournament, withLock } from './change.js';
import { onControl, removeCommand, tournamentCommand } from './commands.js';
import { cancelled, forgotten, withdrawn } from './lifecycle.js';
import { editHandler, noticeHandler } from './messages.js';
import {
  countTitles,
  deleteTournament,
  readTournament,
  tournamentIdsInServer,
  tournamentIdsOf,
  tournamentIdsUsing,
} from './store.js';
import { timerHandler } from './timer.js';
import { standingsOf } from './tournament.js';
import { forgetWeekliesOf, weeklyCommand, weeklyHandler, weeklySettingsLines } from './weekly.js';
import { resultHandler, workHandler } from './work.js';

export const tournamentFeature: Feature = {
  commands: [tournamentCommand],
  adminCommands: [removeCommand, weeklyCommand],
  buttons: [onControl],
  tips: ['help.tournament'],
  jobs: [timerHandler, workHandler, resultHandler, editHandler, noticeHandler, weeklyHandler],
  events: ['tournamentEnd'],
  tables: [
    { name: 'tournaments', key: 'id', findRowsOf: placesOf },
    { name: 'tournament_titles', key: 'user_id, scope', person: 'user_id', server: 'scope', isRecord: true },
    { name: 'tournament_people', key: 'user_id, tournament_id, number', person: 'user_id' },
    { name: 'weekly_tournaments', key: 'channel_id', server: 'guild_id', expires: true },
  ],
  settingsLines: weeklySettingsLines,

  stats: async ({ database }, guildId, userId) => ({ titles: await countTitles(database, guildId, userId) }),

  async statsLine({ database, interaction, t }, userId) {
    const count = await countTitles(database, interaction.guildId, userId);
    return count > 0 ? t('stats.titles', { count }) : undefined;
  },

  async endIn(context) {
    const ids = await tournamentIdsUsing(context.database, context.interaction.channelId);
    for (const id of ids) await changeTournament(context, id, cancelled);
    return ids.length > 0 ? context.t('end.tournament') : undefined;
  },

  async removePerson(app, guildId, userId) {
    for (const id of await tournamentIdsOf(app.database, userId)) {
      await changeTournament(app, id, (tournament) =>
        tournament.guildId === guildId ? withdrawn(tournament, userId, 'removed') : 'notJoined',
      );
    }
  },

  async forgetPerson(app, userId) {
    for (const id of await tournamentIdsOf(app.database, userId)) {
      await changeTournament(app, id, (tournament) => forgotten(tournament, userId));
    }
  },

  async forgetServer(app, guildId) {
    // The weekly ones go first, or one of them might open as soon as its channel is free.
    await forgetWeekliesOf(app, guildId);
    for (const id of await tournamentIdsInServer(app.database, guildId)) {
      await changeTournament(app, id, cancelled);
      await withLock(app, id, (tx) => deleteTournament(tx, id));
    }
  },
};

/** For an export: a person's own place in each tournament that is still stored. */
async function placesOf(sql: Sql, userId: string): Promise<object[]> {
  const places = [];
  for (const id of await tournamentIdsOf(sql, userId)) {
    const tournament = await readTournament(sql, id);
    const own = tournament && standingsOf(tournament).find(({ player }) => player.userId === userId);
    if (own) places.push({ id, rank: own.rank, points: own.points, exit: own.player.exit });
  }
  return places;
}

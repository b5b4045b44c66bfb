// Bans. A manager, or the host, shuts a person out of the game in one server. Every way into a game asks `guard`, and a
// ban ends the games that the person is in, so an ordinary click need not ask.

import { type App, adminSubcommand, type Feature } from '../discord/feature.js';
import { required, user } from '../discord/options.js';
import { ephemeral, refusal } from '../discord/reply.js';
import { mention, text } from '../discord/screens/parts.js';
import { calledOff } from '../games/lifecycle.js';
import { transact } from '../games/save.js';
import { searchLiveGames } from '../store/games.js';
import { hideStandings } from '../store/results.js';

/** A message has room for about this many mentions beside the settings. */
const MAX_LISTED = 40;

/** Resolves to `false` if the person was banned already. */
export async function ban(app: App, guildId: string, userId: string): Promise<boolean> {
  const removeEverywhere = async (): Promise<void> => {
    for (const feature of app.registry.features) await feature.removePerson?.(app, guildId, userId);
  };
  // The features go first, or one that arranges games would follow each stopped game with the next.
  await removeEverywhere();

  const isNew = await transact(app, async (tx) => {
    // Whoever takes a seat holds this lock too, so their game is either refused or found below.
    await tx.lock(`user ${userId}`);
    const added = await tx.run('INSERT INTO bans (guild_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING', [
      guildId,
      userId,
    ]);
    for (const { id } of await searchLiveGames(tx, { guildId, userId })) {
      const game = await tx.lockGame(id);
      if (game) await tx.save(game, calledOff(game, 'stopped', app.clock.now()));
    }
    await hideStandings(tx, guildId, userId, true);
    return added === 1;
  });

  // The person may have joined something in between.
  await removeEverywhere();
  return isNew;
}

/** Resolves to `false` if the person was not banned. */
export async function unban(app: App, guildId: string, userId: string): Promise<boolean> {
  for (const feature of app.registry.features) await feature.restorePerson?.(app, guildId, userId);
  return transact(app, async (tx) => {
    await tx.lock(`user ${userId}`);
    await hideStandings(tx, guildId, userId, false);
    return (await tx.run('DELETE FROM bans WHERE guild_id = $1 AND user_id = $2', [guildId, userId])) === 1;
  });
}

const banCommand = adminSubcommand({
  name: 'ban',
  description: 'command.ban',
  options: { user: required(user('option.person')) },
  async run(context, { user }) {
    if (user.isBot) return refusal(context.t('ban.bot'));
    await ban(context, context.guildId, user.id);
    return ephemeral([text(context.t('ban.done', { player: mention(user.id) }))]);
  },
});

const unbanCommand = adminSubcommand({
  name: 'unban',
  description: 'command.unban',
  options: { user: required(user('option.person')) },
  async run(context, { user }) {
    const wasBanned = await unban(context, context.guildId, user.id);
    return ephemeral([text(context.t(wasBanned ? 'ban.lifted' : 'ban.notBanned', { player: mention(user.id) }))]);
  },
});

export const bansFeature: Feature = {
  adminCommands: [banCommand, unbanCommand],
  tables: [{ name: 'bans', key: 'guild_id, user_id', person: 'user_id', server: 'guild_id', outlastsPerson: true }],

  async guard(sql, guildId, userId, role) {
    const isBanned = await sql.one('SELECT 1 FROM bans WHERE guild_id = $1 AND user_id = $2', [guildId, userId]);
    return isBanned ? (role === 'self' ? 'ban.you' : 'ban.opponent') : undefined;
  },

  async settingsLines({ database, guildId, t }) {
    const banned = await database.all<{ id: string }>(
      'SELECT user_id AS id FROM bans WHERE guild_id = $1 ORDER BY user_id',
      [guildId],
    );
    const names = banned.slice(0, MAX_LISTED + 1).map(({ id }, index) => (index < MAX_LISTED ? mention(id) : '…'));
    return banned.length > 0 ? [t('ban.list', { total: banned.length, players: names.join(' ') })] : [];
  },
};

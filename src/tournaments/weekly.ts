// A channel's weekly tournament: the command that sets it, its lines in the settings, and the job that opens each week's
// tournament. From there on that is an ordinary timed tournament.
//
// The job works out the next start from the clock each time, and only remembers the last one that it opened. So it opens
// none twice, and makes up for none that were missed. The end of any tournament in the channel runs it again.

import { isDeepStrictEqual } from 'node:util';
import { type App, adminSubcommand, type ManagerContext } from '../discord/feature.js';
import { botLacks, isThread } from '../discord/interactions/interaction.js';
import { choice, required, string } from '../discord/options.js';
import { ephemeral, type Reply, refusal } from '../discord/reply.js';
import { type Lines, small, text } from '../discord/screens/parts.js';
import { transact, type Writes } from '../games/save.js';
import type { Translator } from '../language/translator.js';
import { ranked } from '../opponents/ranking.js';
import type { JobHandler, JobResult } from '../scheduler/jobs.js';
import { parseJson, type Sql } from '../store/database.js';
import type { SqlTransaction } from '../store/store.js';
import { DAY } from '../support/time.js';
import { changeTournament, insertTournament, JOBS, newId, noticeJob, weeklyJob } from './change.js';
import { refusePlace, TERMS_OPTIONS, termsOf } from './commands.js';
import { cancelled, newTournament, withDeadline } from './lifecycle.js';
import { dateAndTime } from './screens.js';
import { readTournament, tournamentIdIn } from './store.js';
import { WAITING_AT_ONCE, waitForTurn } from './timer.js';
import { hasStarted, MAX_EMPTY_WEEKS, type Terms, type Tournament } from './tournament.js';
import { nextOccurrence, readTimeOfDay, readZone, WEEKDAYS, type WeeklyTime, writeTimeOfDay } from './wall-clock.js';

const MAX_PER_SERVER = 10;

const OPENS_BEFORE_MS = DAY;

/** Nobody can type `off` in a deleted channel, so a weekly tournament that has stopped leaves the settings by itself. */
const SHOW_STOPPED_MS = 30 * DAY;

interface Weekly {
  readonly guildId: string;
  readonly channelId: string;
  readonly locale: string;
  readonly time: WeeklyTime;
  readonly terms: Terms;
  /** The start of the tournament that it opened last, or 0. */
  readonly lastStartAt: number;
  /** The id of that tournament, until its ending has been taken in. */
  readonly runningId: string | null;
  /** How many of its tournaments in a row had too few players. */
  readonly emptyWeeks: number;
  readonly stopped?: { readonly reason: 'tooFew' | 'deleted' | 'refused'; readonly at: number };
}

/** The start of the next tournament that has not been opened. */
function nextStartOf({ time, lastStartAt }: Weekly, now: number): number {
  // A last start that is over a week away came from a clock that has since been set back.
  const isHeld = lastStartAt <= now + 7 * DAY;
  // Skipping a day keeps a week from coming twice if an update of the zone data moves its start.
  return nextOccurrence(time, Math.max(now, isHeld ? lastStartAt + DAY : 0));
}

export const weeklyCommand = adminSubcommand({
  name: 'weekly',
  description: 'command.weekly',
  options: {
    day: required(
      choice('option.weeklyDay', [...WEEKDAYS, 'off'] as const, (t, day) =>
        t(day === 'off' ? 'settings.off' : `weekday.${day}`),
      ),
    ),
    time: string('option.weeklyTime', 20),
    timezone: string('option.timezone', 60),
    ...TERMS_OPTIONS,
  },
  run(context, { day, time = '19:00', timezone = 'UTC', ...options }) {
    if (day === 'off') return turnOff(context);
    const [minutes, zone] = [readTimeOfDay(time), readZone(timezone)];
    if (minutes === undefined) return refusal(context.t('weekly.refusal.time'));
    if (zone === undefined) return refusal(context.t('weekly.refusal.zone'));
    return refusePlace(context) ?? turnOn(context, { day, minutes, zone }, termsOf(options));
  },
});

async function turnOn(context: ManagerContext, time: WeeklyTime, terms: Terms): Promise<Reply> {
  const { guildId, interaction, clock, t } = context;
  const { channelId, channelLocale: locale } = interaction;
  const now = clock.now();
  const startAt = nextOccurrence(time, now);
  const weekly: Weekly = { guildId, channelId, locale, time, terms, lastStartAt: 0, runningId: null, emptyWeeks: 0 };

  // If this week's tournament is open already, it is moved and keeps its players, unless they came for something else.
  const open = await openWeeklyIn(context.database, channelId);
  const isKept = open?.variant === terms.variant && open.pace === terms.pace && startAt - now <= OPENS_BEFORE_MS;
  const hasRoom = await withServerLock(context, guildId, async (tx) => {
    if (!(await makeRoom(tx, weekly))) return false;
    await writeWeekly(tx, isKept ? { ...weekly, lastStartAt: startAt, runningId: open.id } : weekly);
    await tx.addJob(weeklyJob(weekly, now));
    return true;
  });
  if (!hasRoom) return refusal(t('weekly.refusal.tooMany', { max: MAX_PER_SERVER }));
  if (open) {
    await changeTournament(context, open.id, (current) => {
      if (current.state !== 'open') return 'started';
      return isKept ? withDeadline({ ...current, ...terms }, startAt) : cancelled(current, now);
    });
  }

  const lacking = botLacks(interaction, ['CreatePublicThreads', 'SendMessagesInThreads']);
  const permissions = lacking.map((name) => t(`permission.${name}`)).join(', ');
  return ephemeral([
    text(
      describe(t, weekly),
      t('weekly.next', { date: dateAndTime(startAt) }),
      lacking.length > 0 && !isThread(interaction.channelType) && small(t('weekly.noThreads', { permissions })),
    ),
  ]);
}

/** Resolves to whether the server may have one more. Those that have stopped give way, the oldest first. */
async function makeRoom(sql: Sql, { guildId, channelId }: Weekly): Promise<boolean> {
  const others = (await readWeekliesOf(sql, guildId)).filter((other) => other.channelId !== channelId);
  if (others.length < MAX_PER_SERVER) return true;
  const [oldest] = ranked(
    others.filter(({ stopped }) => stopped),
    ({ stopped }) => -(stopped?.at ?? 0),
  );
  return oldest !== undefined && deleteWeekly(sql, oldest.channelId);
}

/** A tournament that is open already stays, since people may have joined it. The job ends once it finds nothing stored. */
async function turnOff(context: ManagerContext): Promise<Reply> {
  const { database, guildId, interaction, t } = context;
  const wasOn = await withServerLock(context, guildId, (tx) => deleteWeekly(tx, interaction.channelId));
  if (!wasOn) return refusal(t('weekly.refusal.none'));
  return ephemeral([
    text(t('weekly.off'), (await openWeeklyIn(database, interaction.channelId)) && t('weekly.stillOpen')),
  ]);
}

async function openWeeklyIn(sql: Sql, channelId: string): Promise<Tournament | undefined> {
  const id = await tournamentIdIn(sql, channelId);
  const tournament = id === undefined ? undefined : await readTournament(sql, id);
  return tournament?.isWeekly && tournament.state === 'open' ? tournament : undefined;
}

const describe = (t: Translator, { channelId, time: { day, minutes, zone } }: Weekly): string =>
  t('weekly.line', {
    channel: `<#${channelId}>`,
    day: t(`weekday.${day}`),
    time: writeTimeOfDay(minutes),
    zone: `\`${zone}\``,
  });

export async function weeklySettingsLines({ database, guildId, t }: ManagerContext): Promise<Lines> {
  return (await readWeekliesOf(database, guildId)).flatMap((weekly) => [
    describe(t, weekly),
    weekly.stopped && `⚠️ ${t(`weekly.stopped.${weekly.stopped.reason}`, { weeks: MAX_EMPTY_WEEKS })}`,
  ]);
}

export const weeklyHandler = (app: App): JobHandler => ({
  kind: JOBS.weekly,
  concurrency: WAITING_AT_ONCE,
  // No later week would come if this job were given up.
  isEssential: true,
  async run({ id: channelId }): Promise<JobResult> {
    const weekly = await readWeekly(app.database, channelId);
    if (!weekly || weekly.stopped) return;
    const now = app.clock.now();
    const running = weekly.runningId === null ? undefined : await readTournament(app.database, weekly.runningId);
    if (running?.ending) {
      await ifUnchanged(app, weekly, (tx) => takeInEnding(tx, weekly, running, now));
      return { runAt: now };
    }

    const startAt = nextStartOf(weekly, now);
    if (now < startAt - OPENS_BEFORE_MS) return { runAt: startAt - OPENS_BEFORE_MS };
    await waitForTurn(app, 1);
    await ifUnchanged(app, weekly, (tx) => openUnlessBusy(tx, weekly, startAt, app.clock.now()));
    return { runAt: nextOccurrence(weekly.time, startAt) - OPENS_BEFORE_MS };
  },
});

async function takeInEnding(tx: Transaction, weekly: Weekly, tournament: Tournament, now: number): Promise<void> {
  const { ending } = tournament;
  const emptyWeeks = hasStarted(tournament) ? 0 : weekly.emptyWeeks + (ending?.reason === 'tooFewJoined' ? 1 : 0);
  const next = { ...weekly, runningId: null, emptyWeeks };
  if (ending?.reason === 'unreachable') {
    await writeWeekly(tx, { ...next, stopped: { reason: ending.isChannelDeleted ? 'deleted' : 'refused', at: now } });
  } else if (emptyWeeks >= MAX_EMPTY_WEEKS) {
    await writeWeekly(tx, { ...next, stopped: { reason: 'tooFew', at: now } });
    await tx.addJob(noticeJob(tournament, { kind: 'weeklyStopped' }, now));
  } else {
    await writeWeekly(tx, next);
  }
}

async function openUnlessBusy(tx: Transaction, weekly: Weekly, startAt: number, now: number): Promise<void> {
  const { guildId, channelId, locale, terms } = weekly;
  await tx.lock(`channel ${channelId}`);
  if (await tournamentIdIn(tx, channelId)) return;
  const id = newId(now);
  const opening = { id, guildId, channelId, locale, ...terms, organiserId: null, openedAt: now };
  await insertTournament(tx, newTournament({ ...opening, deadline: startAt, startsItself: true, isWeekly: true }), now);
  await writeWeekly(tx, { ...weekly, lastStartAt: startAt, runningId: id });
}

export async function forgetWeekliesOf(app: App, guildId: string): Promise<void> {
  await withServerLock(app, guildId, (tx) => tx.run('DELETE FROM weekly_tournaments WHERE guild_id = $1', [guildId]));
}

type Transaction = SqlTransaction & Writes;

/** Every write of a server's weekly tournaments holds this lock, so that their number cannot pass the limit. */
const withServerLock = <Result>(
  app: App,
  guildId: string,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> =>
  transact(app, async (tx) => {
    await tx.lock(`weekly ${guildId}`);
    return work(tx);
  });

/** Does nothing if a manager or another process has changed the weekly tournament since it was read. */
const ifUnchanged = (app: App, weekly: Weekly, work: (tx: Transaction) => Promise<void>): Promise<void> =>
  withServerLock(app, weekly.guildId, async (tx) => {
    if (isDeepStrictEqual(await readWeekly(tx, weekly.channelId), weekly)) await work(tx);
  });

const readWeekly = async (sql: Sql, channelId: string): Promise<Weekly | undefined> =>
  parseJson(await sql.one('SELECT json FROM weekly_tournaments WHERE channel_id = $1', [channelId]), undefined);

async function readWeekliesOf(sql: Sql, guildId: string): Promise<Weekly[]> {
  const query = 'SELECT json FROM weekly_tournaments WHERE guild_id = $1 ORDER BY channel_id';
  return (await sql.all<{ json: string }>(query, [guildId])).map(({ json }) => JSON.parse(json));
}

async function writeWeekly(sql: Sql, weekly: Weekly): Promise<void> {
  const { channelId, guildId, stopped } = weekly;
  await sql.run(
    `INSERT INTO weekly_tournaments (channel_id, guild_id, expires_at, json) VALUES ($1, $2, $3, $4)
     ON CONFLICT (channel_id) DO UPDATE SET expires_at = $3, json = $4`,
    [channelId, guildId, stopped ? stopped.at + SHOW_STOPPED_MS : null, JSON.stringify(weekly)],
  );
}

/** Resolves to whether there was one. */
const deleteWeekly = async (sql: Sql, channelId: string): Promise<boolean> =>
  (await sql.run('DELETE FROM weekly_tournaments WHERE channel_id = $1', [channelId])) > 0;

// Times of day and time zones as people type them, and the moment at which a weekly time next comes round. All that is
// known about zones comes from `Intl`.

import { DAY, MINUTE } from '../support/time.js';

export const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] as const;

/** A time of the week on the wall clock of a zone. */
export interface WeeklyTime {
  readonly day: (typeof WEEKDAYS)[number];
  /** Minutes after midnight. */
  readonly minutes: number;
  /** A name that `Intl` knows, such as `Europe/Berlin`. */
  readonly zone: string;
}

const TIME_OF_DAY = /^(\d{1,2})(?:(?:[:.h] ?)([0-5]\d))? ?(?:([ap])\.? ?m\.?|h|uhr)?$/;

/** Reads `19:30`, `19.30`, `19h30`, `7:30 pm` or `7pm` as minutes after midnight. */
export function readTimeOfDay(typed: string): number | undefined {
  // The normal form turns full-width digits, and the narrow space that phones put before "PM", into ASCII.
  const [, hours, minutes, half] =
    TIME_OF_DAY.exec(typed.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ')) ?? [];
  if (hours === undefined) return undefined;
  const hour = Number(hours);
  const fitsHalf = hour >= 1 && hour <= 12;
  // A bare "7" may mean the morning or the evening.
  if (half ? !fitsHalf : hour > 23 || (fitsHalf && minutes === undefined)) return undefined;
  return 60 * (half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) + Number(minutes ?? 0);
}

export const writeTimeOfDay = (minutes: number): string => new Date(minutes * MINUTE).toISOString().slice(11, 16);

/** The zone data has these as parts of Australia and North Dakota, but someone who types one may well mean another place. */
const AMBIGUOUS_PLACES = ['north', 'south', 'west', 'center', 'victoria'];

/**
 * Reads a zone's name, or only its city, in any case and with or without accents. An abbreviation such as `CST` stands
 * for several zones, and an offset such as `UTC+1` knows nothing of daylight saving, so neither is taken.
 */
export function readZone(typed: string): string | undefined {
  const name = typed
    .normalize('NFKD')
    .replace(/[\p{M}.'’]/gu, '')
    .trim()
    .toLowerCase()
    .replace(/\s*\/\s*/g, '/')
    .replace(/[\s_-]+/g, '_');
  if (name === 'utc' || name === 'gmt') return 'UTC';
  if (!/^[a-z_/]{4,}$/.test(name) || AMBIGUOUS_PLACES.includes(name)) return undefined;

  const zones = Intl.supportedValuesOf('timeZone');
  const listed = zones.find((zone) => `/${zone}`.toLowerCase().replaceAll('-', '_').endsWith(`/${name}`));
  if (listed) return listed;

  // The list has one name for each zone. `Intl` also takes the others, such as Europe/Kyiv beside Europe/Kiev.
  const regions = new Set(zones.map((zone) => zone.slice(0, zone.lastIndexOf('/') + 1)));
  const capitalised = name.replace(/^us\/|(?<![a-z])[a-z]/g, (start) => start.toUpperCase());
  return [...regions, ''].map((region) => region + capitalised).find(isZone);
}

function isZone(zone: string): boolean {
  try {
    return Boolean(offsetFormatOf(zone));
  } catch {
    return false;
  }
}

/** The first moment after `after` at which it is this time of the week. */
export function nextOccurrence({ day, minutes, zone }: WeeklyTime, after: number): number {
  // A wall time is held as the moment at which a clock in UTC would show it. The search begins a day early, because a
  // time that was skipped at the end of yesterday may be moved into today.
  const yesterday = Math.floor((after + offsetAt(zone, after)) / DAY) * DAY - DAY;
  const daysAhead = (WEEKDAYS.indexOf(day) + 8 - new Date(yesterday).getUTCDay()) % 7;
  for (let date = yesterday + daysAhead * DAY; ; date += 7 * DAY) {
    const moment = momentOf(zone, date + minutes * MINUTE);
    if (moment > after) return moment;
  }
}

/** A time that a change of clocks repeats counts the first time. One that it skips comes as much later as was skipped. */
function momentOf(zone: string, wallTime: number): number {
  const byOldOffset = wallTime - offsetAt(zone, wallTime - DAY);
  const byNewOffset = wallTime - offsetAt(zone, wallTime + DAY);
  return [byOldOffset, byNewOffset].find((moment) => moment + offsetAt(zone, moment) === wallTime) ?? byOldOffset;
}

/** How far the zone's clocks are ahead of UTC at a moment. */
function offsetAt(zone: string, moment: number): number {
  const [, sign, hours = 0, minutes = 0] = /GMT(?:([+-])(\d+):(\d+))?/.exec(offsetFormatOf(zone).format(moment)) ?? [];
  return (sign === '-' ? -1 : 1) * (60 * Number(hours) + Number(minutes)) * MINUTE;
}

/** A format is slow to make, and there are only a few hundred zones. */
const offsetFormats = new Map<string, Intl.DateTimeFormat>();

/** Throws if there is no such zone. */
function offsetFormatOf(timeZone: string): Intl.DateTimeFormat {
  const format = offsetFormats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  offsetFormats.set(timeZone, format);
  return format;
}

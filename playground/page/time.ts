/** Discord's styles of timestamp, by their letter, apart from the relative `R`. */
const STYLES: Record<string, Intl.DateTimeFormatOptions> = {
  t: { timeStyle: 'short' },
  T: { timeStyle: 'medium' },
  d: { dateStyle: 'short' },
  D: { dateStyle: 'long' },
  f: { dateStyle: 'long', timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
};

/** Each unit with its length in seconds, and the count at which the next one takes over. */
const UNITS = [
  ['second', 1, 60],
  ['minute', 60, 60],
  ['hour', 3600, 24],
  ['day', 86_400, 30],
  ['month', 2_629_800, 12],
  ['year', 31_557_600, Infinity],
] as const;

export const formatTime = (time: number, style: string, locale: string): string =>
  new Date(time).toLocaleString(locale, STYLES[style]);

/** Such as "in 5 minutes". */
export function formatRelativeTime(time: number, now: number, locale: string): string {
  const seconds = (time - now) / 1000;
  const [unit, length] = UNITS.find(([, length, limit]) => Math.round(Math.abs(seconds) / length) < limit) ?? UNITS[0];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / length), unit);
}

/** The time beside a message's author, with the date unless that is today's. */
export function formatSentAt(time: number, now: number, locale: string): string {
  const isToday = new Date(time).toDateString() === new Date(now).toDateString();
  return new Date(time).toLocaleString(locale, isToday ? STYLES.t : { ...STYLES.d, ...STYLES.t });
}

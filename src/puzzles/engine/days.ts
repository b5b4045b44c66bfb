import { inspect } from 'node:util';
import { DAY } from '../../support/time.js';

/** A UTC day, as the number of days since 1 January 1970. */
export type Day = number;

export const dayAt = (time: number): Day => Math.floor(time / DAY);

export const startOf = (day: Day): number => day * DAY;

/** The day written as `2030-01-31`. */
export const dateOf = (day: Day): string => new Date(startOf(day)).toISOString().slice(0, 10);

export function parseDate(date: string): Day {
  const day = typeof date === 'string' && /^\d{4}-\d\d-\d\d$/.test(date) ? dayAt(Date.parse(date)) : Number.NaN;
  // `Date.parse` reads 30 February as a day in March, so the date is written out again and compared.
  if (Number.isNaN(day) || dateOf(day) !== date) {
    throw new RangeError(`Expected a date such as '2030-01-31', but got ${inspect(date, { maxStringLength: 40 })}.`);
  }
  return day;
}

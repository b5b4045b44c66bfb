import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/support/time.js';
import { nextOccurrence, readTimeOfDay, readZone, WEEKDAYS, writeTimeOfDay } from '../../src/tournaments/wall-clock.js';

const ZONES = Intl.supportedValuesOf('timeZone');
const minuteOfDay = fc.integer({ min: 0, max: 1439 });
const spaces = fc.constantFrom('', ' ', '  ', '\u00a0', '\u202f');
const canonical = (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;

test('every time of day is read as English, German and Finnish clocks write it, in any case and spacing', () => {
  const clock = fc.constantFrom('en-US', 'en-GB', 'en-CA', 'de', 'fi');
  const written = fc.tuple(minuteOfDay, clock, spaces).chain(([minutes, locale, space]) => {
    const shown = new Date(minutes * 60_000).toLocaleTimeString(locale, { timeStyle: 'short', timeZone: 'UTC' });
    return fc.tuple(fc.constant(minutes), fc.mixedCase(fc.constant(` ${shown} `.replace(/\s/g, space))));
  });
  fc.assert(
    fc.property(written, ([minutes, typed]) => readTimeOfDay(typed) === minutes),
    { numRuns: 500 },
  );
  fc.assert(fc.property(minuteOfDay, (minutes) => readTimeOfDay(writeTimeOfDay(minutes)) === minutes));
});

test.each(
  Object.entries({
    '7pm': '19:00',
    '12am': '00:00',
    '12 pm': '12:00',
    '19': '19:00',
    '19h30': '19:30',
    '19h': '19:00',
    '19:30 Uhr': '19:30',
    '１９：３０': '19:30',
  }),
)('%s is %s', (typed, time) => {
  expect(writeTimeOfDay(readTimeOfDay(typed))).toBe(time);
});

test.each(['', '7', '12', '24:00', '19:60', '19:3', '19.5', '0am', '13am', 'evening', '19:30 CET', '-7pm'])(
  '"%s" is no clear time',
  (typed) => {
    expect(readTimeOfDay(typed)).toBeUndefined();
  },
);

test('any text is refused, or read as something that can be scheduled', () => {
  const unit = fc.constantFrom(...'0129:.hapm /_-+', 'Europe', 'utc', 'Etc', 'rome', 'é', '`', '__proto__');
  const property = fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit, maxLength: 5 })), (typed) => {
    const time = { day: 'friday', minutes: readTimeOfDay(typed) ?? 0, zone: readZone(typed) ?? 'UTC' };
    expect([time.minutes < 1440, nextOccurrence(time, 2e12) > 2e12]).toEqual([true, true]);
    expect(time.zone).toMatch(/^[\w/-]+$/);
  });
  fc.assert(property, { numRuns: 500 });
});

test('every zone is found by its name and by its city, in any case, and with spaces', () => {
  const typed = fc
    .constantFrom(...ZONES.filter((zone) => zone.includes('/') && !zone.endsWith('/Center')))
    .chain((zone) => {
      const names = [zone, zone.split('/').at(-1)].flatMap((name) => [name, ` ${name.replace(/[_-]/g, ' ')} `]);
      return fc.tuple(fc.constant(zone), fc.mixedCase(fc.constantFrom(...names)));
    });
  fc.assert(
    fc.property(typed, ([zone, name]) => readZone(name) === zone),
    { numRuns: 1000 },
  );
  // No city is in two zones, so none is ever guessed.
  expect(new Set(ZONES.map((zone) => zone.split('/').at(-1))).size).toBe(ZONES.length);
});

test.each([
  ['São Paulo', 'America/Sao_Paulo'],
  ['Zürich', 'Europe/Zurich'],
  ['İSTANBUL', 'Europe/Istanbul'],
  ['St. John’s', 'America/St_Johns'],
  ['Kyiv', 'Europe/Kiev'],
  ['kiev', 'Europe/Kyiv'],
  ['Kolkata', 'Asia/Calcutta'],
  ['Calcutta', 'Asia/Kolkata'],
  ['Ho Chi Minh', 'Asia/Saigon'],
  ['america/argentina/buenos aires', 'America/Buenos_Aires'],
  ['us/eastern', 'America/New_York'],
  ['gmt', 'UTC'],
])('%s is in the zone %s', (typed, zone) => {
  expect(canonical(readZone(typed) ?? 'unknown')).toBe(canonical(zone));
});

test.each([
  '',
  'CST',
  'IST',
  'BST',
  'CEST',
  'WEST',
  'EST5EDT',
  'UTC+1',
  'Etc/GMT+1',
  '+01:00',
  'Atlantis',
  'Europe',
  'York',
  'Victoria',
  'Asia/Berlin',
])('"%s" is no clear zone', (typed) => {
  expect(readZone(typed)).toBeUndefined();
});

test('the next occurrence shows the right day and time in its zone, and no week is left out', () => {
  // Clocks are changed at night, so these times all exist.
  const minutes = fc.integer({ min: 5 * 60, max: 22 * 60 });
  const time = fc.record({ day: fc.constantFrom(...WEEKDAYS), minutes, zone: fc.constantFrom(...ZONES) });
  const property = fc.property(time, fc.integer({ min: 1.9e12, max: 2.2e12 }), (weekly, after) => {
    const next = nextOccurrence(weekly, after);
    const format = { timeZone: weekly.zone, weekday: 'long', hour: '2-digit', minute: '2-digit' };
    expect(new Date(next).toLocaleString('en-GB', format).toLowerCase().split(/,? /)).toEqual([
      weekly.day,
      writeTimeOfDay(weekly.minutes),
    ]);
    expect([next > after, next - after <= 7 * DAY + 2 * HOUR, nextOccurrence(weekly, next - 1)]).toEqual([
      true,
      true,
      next,
    ]);
    expect(Math.abs(nextOccurrence(weekly, next) - next - 7 * DAY)).toBeLessThanOrEqual(2 * HOUR);
  });
  fc.assert(property, { numRuns: 500 });
});

test.each([
  ['skips', 'Europe/Berlin', 'sunday', '02:30', ['2030-03-24T01:30', '2030-03-31T01:30', '2030-04-07T00:30']],
  ['repeats', 'Europe/Berlin', 'sunday', '02:30', ['2030-10-20T00:30', '2030-10-27T00:30', '2030-11-03T01:30']],
  ['skips', 'America/New_York', 'sunday', '02:30', ['2030-03-03T07:30', '2030-03-10T07:30', '2030-03-17T06:30']],
  ['repeats', 'America/New_York', 'sunday', '01:30', ['2030-10-27T05:30', '2030-11-03T05:30', '2030-11-10T06:30']],
  ['skips', 'America/Nuuk', 'saturday', '23:30', ['2030-03-24T01:30', '2030-03-31T01:30', '2030-04-07T00:30']],
])('a time that a change of clocks %s in %s comes once that week', (_, zone, day, time, dates) => {
  const weekly = { zone, day, minutes: readTimeOfDay(time) };
  const [first, second, third] = dates.map((date) => Date.parse(`${date}Z`));
  expect([first, second - 1, second].map((after) => nextOccurrence(weekly, after))).toEqual([second, second, third]);
});

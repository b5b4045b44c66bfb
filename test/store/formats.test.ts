import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MIGRATIONS } from '../../src/store/migrations/migrations.js';
import { ANN, BOB, contentsOf, furnish, put, times, won } from './games.js';
import { connectTo, newFile, open } from './support.js';

const schemaOf = ({ database }) => database.all('SELECT name, sql FROM sqlite_schema ORDER BY name');

/** A version is only a count of saves. The others differ because format 1 knew no variants in totals, and no points. */
const LEFT_OUT = ['version', 'variants', 'earlier', 'streak', 'bestStreak', 'points'];

/** The last digits of a rating depend on the machine that worked it out. */
const rounded = (contents) =>
  JSON.parse(JSON.stringify(contents), (key, value) =>
    LEFT_OUT.includes(key) ? undefined : typeof value === 'number' ? Number(value.toFixed(6)) : value,
  );

// Each format but the current one needs a dump of a furnished store in formats/.
describe.each(times(MIGRATIONS.length - 1, (index) => index + 1))('a database in format %i', (format) => {
  async function oldAndNew() {
    const file = newFile();
    connectTo(file).exec(readFileSync(new URL(`formats/${format}.sql`, import.meta.url), 'utf8'));
    const fresh = await open(':memory:');
    await furnish(fresh);
    return [await open(file), fresh];
  }

  test('reads like a new one, and its game plays on', async () => {
    const [old, fresh] = await oldAndNew();
    expect(rounded(await contentsOf(old))).toEqual(rounded(await contentsOf(fresh)));
    expect(await put(old, won('live', BOB, ANN))).toEqual(await put(fresh, won('live', BOB, ANN)));
  });

  test('ends up with the tables of a new one, so no released migration has changed', async () => {
    const [old, fresh] = await oldAndNew();
    expect(await schemaOf(old)).toEqual(await schemaOf(fresh));
  });
});

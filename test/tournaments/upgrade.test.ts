import { expect, test } from 'vitest';
import { openDatabase } from '../../src/store/open.js';
import { readTournament } from '../../src/tournaments/store.js';
import { standingsOf, winnersOf } from '../../src/tournaments/tournament.js';
import { fileFromDump } from '../store/played.js';
import { connectTo } from '../store/support.js';

/** The two tournaments of the dump. */
const [FINISHED, PLAYING] = ['1985523115622400065', '1985523228868608006'];

test('the games of a tournament of format 2 count for its tie-break and its title', async () => {
  const database = await openDatabase(fileFromDump('2-played'));
  const tournament = await readTournament(database, FINISHED).finally(() => database.close());
  expect(standingsOf(tournament).map(({ tieBreak }) => tieBreak)).toEqual([2, 2, 2, 2]);
  expect(winnersOf(tournament)).toHaveLength(4);
});

test('one that is still open keeps its timer, which now runs in time for the reminder', async () => {
  const file = fileFromDump('2-played');
  connectTo(file).exec(`
    UPDATE tournaments SET json = json_set(json, '$.state', 'open', '$.rounds', json('[]')) WHERE id = '${PLAYING}';
    INSERT INTO jobs VALUES ('tournament-work', '${PLAYING}', 0, 1000000, 0, NULL, 'null')`);
  const database = await openDatabase(file);
  const jobs = await database
    .all('SELECT kind, due_at FROM jobs WHERE id = $1', [PLAYING])
    .finally(() => database.close());
  expect(jobs).toEqual([{ kind: 'tournament-timer', due_at: 400_000 }]);
});

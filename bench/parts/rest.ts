// The memory of a bot that nobody plays with.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Contender, ECHO, installRivals, OURS, PEER } from '../harness/contenders.js';
import { runs, size } from '../harness/options.js';
import { comparison, type Row } from '../harness/report.js';
import { withTestbed } from '../harness/testbed.js';

/** V8 gives back the memory of the start only after a quiet while. */
const SECONDS = size(45, 1);

const memoryAtRest = (contender: Contender): Promise<number> =>
  withTestbed({ contender }, async (testbed) => {
    // Most hosts have this file, and reading it has a cost.
    writeFileSync(join(testbed.folder, '.env'), 'LOG_LEVEL=info\n');
    const bot = await testbed.launch();
    await sleep(SECONDS * 1000);
    return (await bot.usage()).rssMb;
  });

export default async function rest(): Promise<Row[]> {
  installRivals();
  // All runs go side by side, since a bot at rest does not disturb the others.
  const allRuns = (contender: Contender) => Promise.all(Array.from({ length: runs }, () => memoryAtRest(contender)));
  const [ours, peer, echo] = await Promise.all([OURS, PEER, ECHO].map(allRuns));
  return [comparison(`Resident memory after ${SECONDS} s, MB`, ours, { 'discord-tictactoe': peer, Echo: echo })];
}

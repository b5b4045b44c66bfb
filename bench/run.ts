// Prints Markdown for docs/performance.md on standard output, and all else on standard error.

import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { chosenParts, isProfiling, isQuick, refuse, runs } from './harness/options.js';
import { markdownOf, type Row } from './harness/report.js';
import { PROFILES } from './harness/stage.js';
import { opponents } from './opponents.js';
import { burst } from './parts/burst.js';
import { calmCrowd, crowd } from './parts/crowd.js';
import { dailyPost } from './parts/daily-post.js';
import { history } from './parts/history.js';
import { maintenance } from './parts/maintenance.js';
import { puzzle } from './parts/puzzle.js';
import { replicas } from './parts/replicas.js';
import { rest } from './parts/rest.js';
import { flatOut, latency, paced } from './parts/rivals.js';
import { pings, slow } from './parts/slow.js';
import { memory, stored } from './parts/stored.js';
import { thinking } from './parts/thinking.js';
import { tournament } from './parts/tournament.js';
import { unsigned } from './parts/unsigned.js';

const PARTS: Record<string, () => Promise<Row[]>> = {
  latency,
  paced,
  'flat-out': flatOut,
  crowd,
  'calm-crowd': calmCrowd,
  burst,
  stored,
  memory,
  slow,
  pings,
  rest,
  replicas,
  tournament,
  unsigned,
  thinking,
  history,
  maintenance,
  opponents,
  puzzle,
  'daily-post': dailyPost,
};

function conditions(): string {
  const ram = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${ram}, ${type()}`;
  const method = runs > 1 ? `Medians of ${runs} runs, with the range in brackets.` : 'One run.';
  const caveats = [isQuick && 'Quick size: the targets are for the full size.', isProfiling && 'Slowed by profiling.'];
  return [`${machine}, Node.js ${process.versions.node}.`, method, ...caveats].filter(Boolean).join(' ');
}

async function runPart(name: string): Promise<void> {
  const began = performance.now();
  console.log(`\n### ${name}\n`);
  try {
    const rows = await PARTS[name]();
    console.log(markdownOf(rows));
    if (rows.some(({ isCheck, isMet }) => isCheck && !isMet)) process.exitCode = 1;
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  console.error(`\n${name} took ${Math.round((performance.now() - began) / 1000)} s.`);
}

const names = Object.keys(PARTS);
const unknown = chosenParts.find((name) => !names.includes(name));
if (unknown) refuse(`There is no part "${unknown}". The parts are ${names.join(', ')}.`);

// An exit, unlike a signal, removes the databases.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

console.log(conditions());
for (const name of chosenParts.length > 0 ? chosenParts : names) await runPart(name);
if (isProfiling) console.error(`The profiles are in ${PROFILES}.`);
// People who were stopped in a long pause are still asleep.
process.exit();

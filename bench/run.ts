// Runs the parts of the benchmark, and prints a Markdown table for each. Every file in parts/ is a part: its default
// export is a function that resolves to the table's rows.

import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { parse } from 'node:path';
import { chosenParts, isQuick, refuse, runs } from './harness/options.js';
import { markdownOf, type Row } from './harness/report.js';

const PARTS = readdirSync(new URL('parts', import.meta.url))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => parse(file).name);

function conditions(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory}, ${type()}`;
  const method = runs > 1 ? `Medians of ${runs} runs, with the range in brackets.` : 'One run.';
  const caveat = isQuick ? ' At this small size the figures only show that the benchmark works.' : '';
  return `${machine}, Node.js ${process.versions.node}. ${method}${caveat}`;
}

async function runPart(name: string): Promise<void> {
  const part = await import(`./parts/${name}.js`);
  const rows: Row[] = await part.default();
  const table = markdownOf(rows);
  console.log(table);
  // The mean or percentile of no values is NaN, and a division by a count of zero is infinite.
  if (rows.length === 0 || /NaN|Infinity|∞/.test(table)) throw new Error('A figure is missing: nothing was measured.');
}

const unknown = chosenParts.find((name) => !PARTS.includes(name));
if (unknown) refuse(`There is no part "${unknown}". The parts are ${PARTS.join(', ')}.`);

// An exit, unlike a signal, removes the databases.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

console.log(conditions());
const broken: string[] = [];
for (const name of chosenParts.length > 0 ? chosenParts : PARTS) {
  const began = performance.now();
  console.log(`\n## ${name}\n`);
  try {
    await runPart(name);
  } catch (error) {
    console.error(error);
    broken.push(name);
  }
  console.error(`\nThis part took ${Math.round((performance.now() - began) / 1000)} s.`);
}
if (broken.length > 0) console.error(`\nThese parts broke: ${broken.join(', ')}.`);
// The timers of players who were stopped in a long pause would keep the process alive.
process.exit(broken.length > 0 ? 1 : 0);

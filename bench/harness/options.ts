import { parseArgs } from 'node:util';

const USAGE = 'Usage: npm run bench -- [PART…] [--quick] [--runs N]';

export function refuse(problem: string): never {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

function parse() {
  try {
    const options = { quick: { type: 'boolean' }, runs: { type: 'string' } } as const;
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const { values, positionals } = parse();

export const chosenParts = positionals;
export const isQuick = values.quick ?? false;

/** A quantity at full size, or under `--quick`. */
export const size = (full: number, quick: number): number => (isQuick ? quick : full);

export const runs = Number(values.runs ?? 1);
if (!Number.isInteger(runs) || runs < 1) refuse('--runs takes a whole number, at least 1.');

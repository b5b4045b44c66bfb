// Matches on ultimate between today's engine and that of an earlier commit.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { chooseMove } from '../../dist/src/opponents/choose.js';
import type { Level } from '../../dist/src/opponents/levels.js';
import { seededRandom } from '../../dist/src/opponents/random.js';
import { positionAfter, startPosition } from '../../dist/src/rules/position.js';
import { cpuSecondsOf, type Player, playerAt, playRound } from './games.js';

/** Release 1.1.0, whose engine is a Monte Carlo tree search. */
export const RELEASE = 'f94b141';

const OPENING_PLIES = 4;

type Engine = typeof chooseMove;

/** Builds a commit's engine from the git history into a temporary folder, as that commit built it, and loads it. */
export async function engineOf(commit: string): Promise<Engine> {
  const folder = mkdtempSync(join(tmpdir(), 'tictactoe-engine-'));
  try {
    const cwd = fileURLToPath(new URL('../..', import.meta.url));
    const archive = execFileSync('git', ['archive', commit, 'src/opponents', 'src/rules'], { cwd });
    execFileSync('tar', ['-x', '-C', folder], { input: archive });
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await build({
      absWorkingDir: folder,
      entryPoints: ['src/**/*.ts', 'src/**/*.json'],
      outdir: 'dist',
      loader: { '.json': 'copy' },
      platform: 'node',
      target: 'node20.19',
      format: 'esm',
    });
    return (await import(pathToFileURL(join(folder, 'dist/opponents/choose.js')).href)).chooseMove;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

interface Standing {
  readonly score: string;
  readonly cpu: string;
}

/** Plays a level against its earlier self from random openings, each from both sides. */
export function matchAgainst(
  earlier: Engine,
  level: Level,
  games: number,
  onPair?: (soFar: Standing) => void,
): Standing {
  const random = seededRandom(5);
  const ours = metered(playerAt(level, random));
  const theirs = metered((position) => earlier(position, level, random));
  const pairs: number[][] = [];
  while (2 * pairs.length < games) {
    let opening = startPosition('ultimate');
    while (opening.moves.length < OPENING_PLIES) {
      opening = positionAfter('ultimate', [...opening.moves, chooseMove(opening, 'random', random)]);
    }
    pairs.push([0, 1].map((round) => playRound(opening, round, ours.player, theirs.player)));
    onPair?.(standingOf(pairs, ours.seconds, theirs.seconds));
  }
  return standingOf(pairs, ours.seconds, theirs.seconds);
}

function standingOf(pairs: number[][], ourSeconds: number[], theirSeconds: number[]): Standing {
  const record = [1, 0, -1].map((wanted) => pairs.flat().filter((result) => result === wanted).length).join('-');
  const [oursMs, theirsMs] = [ourSeconds, theirSeconds].map((seconds) => 1000 * mean(seconds));
  return {
    // The two games of an opening are not independent, so a pair counts as one sample.
    score: `${percentWithMargin(pairs.map((results) => (mean(results) + 1) / 2))} (${record})`,
    cpu: `${oursMs.toPrecision(3)} against ${theirsMs.toPrecision(3)}, ratio ${(oursMs / theirsMs).toFixed(2)}`,
  };
}

/** Records the CPU time of each move. */
function metered(choose: Player): { player: Player; seconds: number[] } {
  const seconds: number[] = [];
  const player: Player = (position) => {
    let cell = 0;
    seconds.push(cpuSecondsOf(() => (cell = choose(position))));
    return cell;
  };
  return { player, seconds };
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean, and the half-width of its 95% confidence interval by the normal approximation. */
function percentWithMargin(samples: readonly number[]): string {
  const average = mean(samples);
  if (samples.length < 2) return `${(100 * average).toFixed(1)}%`;
  const standardError = Math.sqrt(mean(samples.map((sample) => (sample - average) ** 2)) / (samples.length - 1));
  return `${(100 * average).toFixed(1)}% ± ${(196 * standardError).toFixed(1)}`;
}

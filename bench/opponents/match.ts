// Plays one long match on ultimate against an earlier commit. Against HEAD, it shows whether a change helps.
// Run with: npm run build && npx tsx bench/opponents/match.ts [--level perfect] [--games 200] [--against f94b141]

import { parseArgs } from 'node:util';
import { LEVELS } from '../../dist/src/opponents/levels.js';
import { engineOf, matchAgainst, RELEASE } from './earlier.js';

const { values } = parseArgs({
  options: {
    level: { type: 'string', default: 'perfect' },
    games: { type: 'string', default: '200' },
    against: { type: 'string', default: RELEASE },
  },
});

const level = LEVELS.find((name) => name === values.level);
if (!level) throw new RangeError(`--level takes one of ${LEVELS.join(', ')}.`);
const games = Number(values.games);
if (!(games >= 2 && games % 2 === 0)) throw new RangeError('--games takes an even number, at least 2.');

const earlier = await engineOf(values.against);
const { score, cpu } = matchAgainst(earlier, level, games, (soFar) => console.error(`${soFar.score}, ${soFar.cpu}`));
console.log(`${level} against ${values.against}, score (won-drawn-lost): ${score}\nCPU a move, ms: ${cpu}`);

// The list of features. Routing, registration, the help, the jobs and erasing all follow from it, in this order.

import { bansFeature } from '../src/bans/feature.js';
import type { Registry } from '../src/discord/feature.js';
import { historyFeature } from '../src/history/feature.js';
import { puzzleFeature } from '../src/puzzles/feature.js';
import { tournamentFeature } from '../src/tournaments/feature.js';
import { drawsFeature } from './draws.js';
import { forgetFeature } from './forget.js';
import { gamesFeature } from './games.js';
import { helpFeature } from './help.js';
import { judgeFeature } from './judge.js';
import { leaderboardFeature } from './leaderboard.js';
import { playFeature } from './play.js';
import { reviewFeature } from './review.js';
import { settingsFeature } from './settings.js';
import { startFeature, startGame } from './start.js';
import { statsFeature } from './stats.js';

export const registry: Registry = {
  features: [
    settingsFeature,
    startFeature,
    playFeature,
    drawsFeature,
    gamesFeature,
    reviewFeature,
    puzzleFeature,
    tournamentFeature,
    bansFeature,
    judgeFeature,
    statsFeature,
    historyFeature,
    leaderboardFeature,
    forgetFeature,
    helpFeature,
  ],
  menu: { name: 'command.menu', run: (context, opponent) => startGame(context, { opponent }) },
  startGame,
};

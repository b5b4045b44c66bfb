import type { Registry } from '../src/discord/commands/command.js';
import { update } from '../src/discord/commands/reply.js';
import { text } from '../src/discord/screens/parts.js';
import { dailyPost } from '../src/puzzles/daily-post.js';
import { puzzleStats } from '../src/puzzles/records.js';
import { tournamentButton } from '../src/tournaments/buttons.js';
import { tournaments } from '../src/tournaments/feature.js';
import { clearRecords, confirmClear } from './admin/clear-records.js';
import { end } from './admin/end.js';
import { raise, settings } from './admin/settings.js';
import { board, show } from './board.js';
import { hint, reveal } from './buttons/hint.js';
import { startAgain, switchGames } from './buttons/make-room.js';
import { more, newGame } from './buttons/more-games.js';
import * as play from './buttons/play.js';
import { practice } from './buttons/practice.js';
import { concede, resign as resignButton } from './buttons/resign.js';
import { review } from './buttons/review.js';
import { confirmForget, forget } from './forget.js';
import { games, gamesPage, quit } from './games.js';
import { help, helpPage } from './help.js';
import { judge } from './judge.js';
import { KINDS, leaderboard, page } from './leaderboard.js';
import { move } from './move.js';
import { puzzle, puzzleCell, share, solve } from './puzzle.js';
import { resign } from './resign.js';
import { start, startGame } from './start.js';
import { stats } from './stats.js';
import { tournament } from './tournament.js';

export const registry: Registry = {
  play: [start, move, board, resign, games, puzzle, tournament, judge, stats, leaderboard, forget, help],
  admin: [settings, end, clearRecords],
  menu: { name: 'command.menu', run: (context, opponent) => startGame(context, { opponent }) },
  startGame,
  leaderboards: KINDS,
  features: [dailyPost, puzzleStats, tournaments],
  buttons: {
    ...play,
    back: play.box,
    harder: play.rematch,
    easier: play.rematch,
    more,
    new: newGame,
    resign: resignButton,
    concede,
    start: startAgain,
    switch: switchGames,
    show,
    games: gamesPage,
    quit,
    hint,
    reveal,
    review,
    step: review,
    moves: review,
    practice,
    practicecell: practice,
    practicebox: practice,
    practiceback: practice,
    solve,
    puzzle: puzzleCell,
    share,
    tournament: tournamentButton,
    page,
    help: helpPage,
    raise,
    forget: confirmForget,
    abandon: confirmForget,
    clear: confirmClear,
    dismiss: ({ t }) => update([text(t('confirmation.dismissed'))]),
  },
};

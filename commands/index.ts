import type { Registry } from '../src/discord/commands/command.js';
import { clearRecords, confirmClear } from './admin/clear-records.js';
import { end } from './admin/end.js';
import { raise, settings } from './admin/settings.js';
import { board } from './board.js';
import { box, cell } from './buttons/cells.js';
import { dismiss } from './buttons/dismiss.js';
import { hint } from './buttons/hint.js';
import { accept, cancel, decline } from './buttons/invitation.js';
import { rematch } from './buttons/rematch.js';
import { resign as resignButton } from './buttons/resign.js';
import { review } from './buttons/review.js';
import { confirmForget, forget } from './forget.js';
import { help } from './help.js';
import { judge } from './judge.js';
import { leaderboard, page } from './leaderboard.js';
import { menu } from './menu.js';
import { move } from './move.js';
import { resign } from './resign.js';
import { start, startGame } from './start.js';
import { stats } from './stats.js';

export const registry: Registry = {
  play: [start, move, board, resign, judge, stats, leaderboard, forget, help],
  admin: [settings, end, clearRecords],
  menu,
  startGame,
  buttons: {
    cell,
    box,
    back: box,
    resign: resignButton,
    hint,
    accept,
    decline,
    cancel,
    rematch,
    harder: rematch,
    review,
    step: review,
    page,
    raise,
    forget: confirmForget,
    clear: confirmClear,
    dismiss,
  },
};

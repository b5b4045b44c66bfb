// This is the command `play`. It reads the options, and then offers games from the menu, or the daily puzzle.
import { LEVELS } from '../opponents/levels.js';
import { pick, type Random, seededRandom } from '../opponents/random.js';
import { MARKS, otherMark } from '../rules/board.js';
import { VARIANTS } from '../rules/variants.js';
import { type Command, EXIT, type Invocation, runCommand, type UsageError } from './command.js';
import { askMenu, type Choices, Dialogue } from './dialogue.js';
import { type OwnSigns, playGame, signsFor, type TerminalGame } from './game.js';
import { playPuzzles } from './puzzle.js';
import type { Terminal } from './streams.js';

const STARTERS = ['me', 'opponent', 'random'] as const;

const NOT_FOR_PUZZLES = ['variant', 'difficulty', 'first', 'two-players', 'seed'];

interface PlaySettings extends Choices {
  readonly first: (typeof STARTERS)[number];
  readonly random: Random;
  /** Without these, whoever starts is X. */
  readonly ownSigns: OwnSigns | undefined;
}

const PLAY: Command = {
  name: 'play',
  maxPositionals: 0,
  options: {
    puzzle: { help: 'cli.play.puzzle' },
    variant: { help: 'cli.play.variant', takes: VARIANTS },
    difficulty: { help: 'cli.play.difficulty', takes: LEVELS },
    first: { help: 'cli.play.first', takes: STARTERS },
    'two-players': { help: 'cli.play.twoPlayers' },
    marks: { help: 'cli.play.marks', takes: 'SIGNS' },
    seed: { help: 'cli.play.seed', takes: 'NUMBER' },
  },
  run,
};

/** Offers games until the player leaves, and resolves to the exit code. */
export const playCommand = (args: string[], terminal: Terminal = process): Promise<number> =>
  runCommand(PLAY, args, terminal);

async function run(invocation: Invocation): Promise<number | UsageError> {
  const { t, terminal } = invocation;
  const settings = settingsOf(invocation);
  if ('usageError' in settings) return settings;

  const dialogue = new Dialogue(terminal);
  const common = { t, dialogue, inColour: wantsColour(terminal) };
  try {
    if (invocation.values.puzzle) {
      await playPuzzles({ ...common, ownSigns: settings.ownSigns, random: settings.random });
      return EXIT.done;
    }
    let choices = await askMenu(t, dialogue, settings);
    while (choices) {
      const game = { ...common, variant: choices.variant, ...assignMarks({ ...settings, ...choices }) };
      choices = (await playGame(game)) === 'quit' ? undefined : await askMenu(t, dialogue, choices);
    }
    await dialogue.say(t('terminal.goodbye'));
    return EXIT.done;
  } finally {
    dialogue.close();
  }
}

function settingsOf({ t, values }: Invocation): PlaySettings | UsageError {
  const { marks, seed, difficulty, 'two-players': twoPlayers } = values;
  const clash = values.puzzle && NOT_FOR_PUZZLES.find((name) => values[name] !== undefined);
  if (clash) return { usageError: t('terminal.notForPuzzle', { option: `--${clash}` }) };
  const ownSigns = typeof marks === 'string' ? parseSigns(marks) : undefined;
  if (marks !== undefined && !ownSigns) return { usageError: t('terminal.badMarks') };
  if (typeof seed === 'string' && !/^-?\d{1,15}$/.test(seed)) return { usageError: t('terminal.badSeed') };
  if (twoPlayers && difficulty) return { usageError: t('terminal.noBot') };
  return {
    variant: VARIANTS.find((variant) => variant === values.variant) ?? 'classic',
    level: twoPlayers ? undefined : (LEVELS.find((level) => level === difficulty) ?? 'random'),
    first: STARTERS.find((starter) => starter === values.first) ?? 'me',
    random: seed === undefined ? Math.random : seededRandom(Number(seed)),
    ownSigns,
  };
}

const VISIBLE = /^[\p{L}\p{N}\p{P}\p{S}]$/u;
const PART_OF_GRID = /[.|[\]~]/;
const TWO_COLUMNS_WIDE = /[\p{Emoji_Presentation}\u1100-\u11ff\u2e80-\ud7ff\uf900-\uffef\u{20000}-\u{3ffff}]/u;

/** Returns the two signs in the text, or `undefined` if they look alike or would put the grid out of line. */
function parseSigns(text: string): OwnSigns | undefined {
  const [first = '', second = '', ...rest] = text.normalize();
  const fits = (sign: string): boolean =>
    VISIBLE.test(sign) && !PART_OF_GRID.test(sign) && !TWO_COLUMNS_WIDE.test(sign);
  const differ = first.toLowerCase() !== second.toLowerCase();
  return rest.length === 0 && fits(first) && fits(second) && differ ? [first, second] : undefined;
}

const wantsColour = ({ stdout, env }: Terminal): boolean =>
  Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== 'dumb';

/** Decides anew for each game who starts, and so who is X. */
function assignMarks({ first, level, random, ownSigns }: PlaySettings): Pick<TerminalGame, 'signs' | 'bot'> {
  const mine = first === 'random' ? pick(MARKS, random) : first === 'me' ? 'X' : 'O';
  return { signs: signsFor(mine, ownSigns), bot: level && { mark: otherMark(mine), level, random } };
}

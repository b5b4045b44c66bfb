import { LEVELS, type Level } from '../opponents/levels.js';
import { pick, type Random, seededRandom } from '../opponents/random.js';
import { MARKS, otherMark } from '../rules/board.js';
import { VARIANTS, type Variant } from '../rules/variants.js';
import { type Command, EXIT, type Invocation, runCommand, type UsageError } from './command.js';
import { Dialogue } from './dialogue.js';
import { type Game, playGame } from './game.js';
import { parseSigns, USUAL_SIGNS, wantsColour } from './signs.js';
import type { Terminal } from './streams.js';

const STARTERS = ['me', 'opponent', 'random'] as const;

interface PlaySettings {
  readonly variant: Variant;
  /** There is no level when two people play, because there is no bot. */
  readonly level: Level | undefined;
  readonly first: (typeof STARTERS)[number];
  readonly random: Random;
  /** These are the player's sign and the opponent's. Without them, whoever starts is X. */
  readonly ownSigns: readonly [string, string] | undefined;
}

const PLAY: Command = {
  name: 'play',
  maxPositionals: 0,
  options: {
    variant: { help: 'play.help.variant', takes: VARIANTS },
    difficulty: { help: 'play.help.difficulty', takes: LEVELS },
    first: { help: 'play.help.first', takes: STARTERS },
    'two-players': { help: 'play.help.twoPlayers' },
    marks: { help: 'play.help.marks', takes: 'SIGNS' },
    seed: { help: 'play.help.seed', takes: 'NUMBER' },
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
  const common = { t, dialogue, variant: settings.variant, inColour: wantsColour(terminal) };
  try {
    while (await wantsGame(common)) {
      if ((await playGame({ ...common, ...assignMarks(settings) })) === 'left') break;
    }
    await dialogue.say(t('play.goodbye'));
    return EXIT.done;
  } finally {
    dialogue.close();
  }
}

function settingsOf({ t, values }: Invocation): PlaySettings | UsageError {
  const { marks, seed, difficulty, 'two-players': twoPlayers } = values;
  const ownSigns = typeof marks === 'string' ? parseSigns(marks) : undefined;
  if (marks !== undefined && !ownSigns) return { usageError: t('play.badMarks') };
  if (typeof seed === 'string' && !/^-?\d{1,15}$/.test(seed)) return { usageError: t('play.badSeed') };
  if (twoPlayers && difficulty) return { usageError: t('play.noBot') };
  return {
    variant: VARIANTS.find((variant) => variant === values.variant) ?? 'classic',
    level: twoPlayers ? undefined : (LEVELS.find((level) => level === difficulty) ?? 'random'),
    first: STARTERS.find((starter) => starter === values.first) ?? 'me',
    random: seed === undefined ? Math.random : seededRandom(Number(seed)),
    ownSigns,
  };
}

async function wantsGame({ t, dialogue }: Pick<Game, 't' | 'dialogue'>): Promise<boolean> {
  await dialogue.say(t('play.title'), `  1  ${t('play.menu.play')}`, `  0  ${t('play.menu.leave')}`);
  while (true) {
    const answer = await dialogue.ask(t('play.menu.choose'));
    if (answer === '1') return true;
    if (answer === '0' || answer === undefined) return false;
    await dialogue.say(t('play.menu.refused'));
  }
}

/** Decides anew for each game who starts, and so who is X. */
function assignMarks({ first, level, random, ownSigns }: PlaySettings): Pick<Game, 'signs' | 'bot'> {
  const mine = first === 'random' ? pick(MARKS, random) : first === 'me' ? 'X' : 'O';
  const theirs = otherMark(mine);
  return {
    signs: { ...USUAL_SIGNS, ...(ownSigns && { [mine]: ownSigns[0], [theirs]: ownSigns[1] }) },
    bot: level && { mark: theirs, level, random },
  };
}

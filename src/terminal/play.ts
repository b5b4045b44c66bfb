import { LEVELS, type Level } from '../opponents/levels.js';
import { pick, type Random, seededRandom } from '../opponents/random.js';
import { MARKS, otherMark } from '../rules/board.js';
import { VARIANTS, type Variant } from '../rules/variants.js';
import { type Command, EXIT, type Invocation, type Misuse, runCommand } from './command.js';
import { Dialogue } from './dialogue.js';
import { type Match, playGame } from './game.js';
import { parseSigns, USUAL_SIGNS, wantsColour } from './signs.js';
import type { Terminal } from './streams.js';

const STARTERS = ['me', 'opponent', 'random'] as const;

interface PlaySettings {
  readonly variant: Variant;
  /** Absent when two people play. */
  readonly level: Level | undefined;
  readonly first: (typeof STARTERS)[number];
  readonly random: Random;
  /** The player's sign, then the opponent's. Without them, whoever starts is X. */
  readonly ownSigns: readonly [string, string] | undefined;
}

const PLAY: Command = {
  name: 'play',
  takesFile: false,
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

async function run(invocation: Invocation): Promise<number | Misuse> {
  const { t, terminal } = invocation;
  const settings = settingsOf(invocation);
  if ('misuse' in settings) return settings;

  const dialogue = new Dialogue(terminal);
  const room = { t, dialogue, variant: settings.variant, inColour: wantsColour(terminal) };
  try {
    while (await wantsGame(room)) {
      if ((await playGame({ ...room, ...takeSeats(settings) })) === 'left') break;
    }
    await dialogue.say(t('play.goodbye'));
    return EXIT.done;
  } finally {
    dialogue.close();
  }
}

function settingsOf({ t, values }: Invocation): PlaySettings | Misuse {
  const { marks, seed, difficulty, 'two-players': twoPlayers } = values;
  const ownSigns = typeof marks === 'string' ? parseSigns(marks) : undefined;
  if (marks !== undefined && !ownSigns) return { misuse: t('play.badMarks') };
  if (typeof seed === 'string' && !/^-?\d{1,15}$/.test(seed)) return { misuse: t('play.badSeed') };
  if (twoPlayers && difficulty) return { misuse: t('play.noBot') };
  return {
    variant: VARIANTS.find((variant) => variant === values.variant) ?? 'classic',
    level: twoPlayers ? undefined : (LEVELS.find((level) => level === difficulty) ?? 'random'),
    first: STARTERS.find((starter) => starter === values.first) ?? 'me',
    random: seed === undefined ? Math.random : seededRandom(Number(seed)),
    ownSigns,
  };
}

async function wantsGame({ t, dialogue }: Pick<Match, 't' | 'dialogue'>): Promise<boolean> {
  await dialogue.say(t('play.title'), `  1  ${t('play.menu.play')}`, `  0  ${t('play.menu.leave')}`);
  while (true) {
    const answer = await dialogue.ask(t('play.menu.choose'));
    if (answer === '1') return true;
    if (answer === '0' || answer === undefined) return false;
    await dialogue.say(t('play.menu.refused'));
  }
}

/** Decides anew for each game who starts, and so who is X. */
function takeSeats({ first, level, random, ownSigns }: PlaySettings): Pick<Match, 'signs' | 'bot'> {
  const mine = first === 'random' ? pick(MARKS, random) : first === 'me' ? 'X' : 'O';
  const theirs = otherMark(mine);
  return {
    signs: { ...USUAL_SIGNS, ...(ownSigns && { [mine]: ownSigns[0], [theirs]: ownSigns[1] }) },
    bot: level && { mark: theirs, level, random },
  };
}

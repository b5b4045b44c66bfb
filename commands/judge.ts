import { type Feature, publicTranslator, subcommand } from '../src/discord/feature.js';
import { boolean, required, string } from '../src/discord/options.js';
import { post, refusal } from '../src/discord/reply.js';
import { card, codeBlock, text } from '../src/discord/screens/parts.js';
import { describeUnreadable, describeVerdict, drawVerdict, judge as judgeBoard } from '../src/judge/judge.js';
import { MAX_LENGTH } from '../src/judge/parser.js';
import { DEFAULT_DIGITS, parseDigits } from '../src/judge/signs.js';

/** The longest way to type three digits is `1, 0, -1`. */
const MAX_DIGITS_LENGTH = 8;

const judgeCommand = subcommand({
  name: 'judge',
  description: 'command.judge',
  options: {
    board: required(string('option.board', MAX_LENGTH)),
    misere: boolean('option.misere'),
    digits: string('option.digits', MAX_DIGITS_LENGTH),
  },
  async run(context, { board, misere, digits: given }) {
    const { interaction } = context;
    const digits = parseDigits(given ?? DEFAULT_DIGITS);
    if (!digits) return refusal(context.t('judge.badDigits'));
    const verdict = judgeBoard(board, { misere, digits });
    if ('error' in verdict) return refusal(describeUnreadable(context.t, verdict, digits));

    // There is no analysis, as there is in the terminal, since it would solve today's puzzle and any live game.
    const settings = await context.settings.current(interaction.guildId);
    const t = publicTranslator(context, settings);
    return post([card(settings.color, text(codeBlock(drawVerdict(verdict)), ...describeVerdict(t, verdict)))]);
  },
});

export const judgeFeature: Feature = { commands: [judgeCommand] };

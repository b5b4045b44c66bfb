import { subcommand } from '../src/discord/commands/command.js';
import { boolean, required, string } from '../src/discord/commands/options.js';
import { post, refusal } from '../src/discord/commands/reply.js';
import { card, codeBlock, text } from '../src/discord/screens/parts.js';
import { DEFAULT_DIGITS, parseDigits } from '../src/judge/digits.js';
import { judge as judgeBoard, positionOf } from '../src/judge/judge.js';
import { MAX_LENGTH } from '../src/judge/unreadable.js';
import { describeUnreadable, describeVerdict, drawVerdict } from '../src/judge/wording.js';

export const judge = subcommand({
  name: 'judge',
  description: 'command.judge',
  options: {
    board: required(string('option.board', MAX_LENGTH)),
    misere: boolean('option.misere'),
    digits: string('option.digits', DEFAULT_DIGITS.length),
  },
  async run(context, { board, misere, digits: given }) {
    const { service, interaction, languages } = context;
    const digits = parseDigits(given ?? DEFAULT_DIGITS);
    if (!digits) return refusal(context.t('judge.badDigits'));
    const verdict = judgeBoard(board, { misere, digits });
    if ('error' in verdict) return refusal(describeUnreadable(context.t, verdict, digits));

    const position = positionOf(verdict);
    const analysis = position && (await service.engine.analyse(position));
    const { language, color } = await service.settings.current(interaction.guildId);
    const t = languages.translator(language ?? interaction.channelLocale);
    return post([card(color, text(codeBlock(drawVerdict(verdict)), ...describeVerdict(t, verdict, analysis)))]);
  },
});

import { subcommand } from '../src/discord/command.js';
import { flag, required, words } from '../src/discord/options.js';
import { objection, post } from '../src/discord/reply.js';
import { card, codeBlock, text } from '../src/discord/screens/parts.js';
import { refuse } from '../src/games/refusal.js';
import { judge as judgeBoard, positionOf } from '../src/judge/judge.js';
import { MAX_LENGTH } from '../src/judge/unreadable.js';
import { describeUnreadable, describeVerdict, drawVerdict } from '../src/judge/wording.js';

export const judge = subcommand({
  name: 'judge',
  description: 'command.judge',
  options: { board: required(words('option.board', MAX_LENGTH)), misere: flag('option.misere') },
  async run(call, { board, misere }) {
    const { venue, request, languages } = call;
    const verdict = judgeBoard(board, { misere });
    if ('error' in verdict) return objection(describeUnreadable(call.t, verdict));

    const position = positionOf(verdict);
    const analysis = position && (await venue.thinker.analyse(position));
    if (analysis === 'busy') return refuse('thinkingTooMuch');
    const { language, color } = await venue.settings.current(request.guildId);
    const t = languages.translator(language ?? request.placeLocale);
    return post([card(color, text(codeBlock(drawVerdict(verdict)), ...describeVerdict(t, verdict, analysis)))]);
  },
});

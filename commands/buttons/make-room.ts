// The buttons under a refusal for want of room. If such a button has a subject, that is the person's game against the
// bot, which they give up in the same transaction, and so only if the new game begins.
import type { ButtonHandler, Context } from '../../src/discord/commands/command.js';
import { postBoard, postLiveBoard, type Reply, refusal, update } from '../../src/discord/commands/reply.js';
import { botLacks, botMayOpenThread, memberMayOpenThread } from '../../src/discord/interactions/permissions.js';
import type { Sender } from '../../src/discord/messages/send.js';
import { linkTo, text } from '../../src/discord/screens/parts.js';
import { readStartCode } from '../../src/discord/screens/start-code.js';
import { withNewMessage } from '../../src/games/actor.js';
import { acceptChallenge } from '../../src/games/challenges.js';
import type { NewGameOptions } from '../../src/games/lifecycle.js';
import { isRefusal, type Refusal, refuse } from '../../src/games/refusal.js';
import { playRematch } from '../../src/games/rematch.js';
import { createGame, createGameElsewhere } from '../../src/games/start.js';
import { MINUTE } from '../../src/support/time.js';

export const startAgain: ButtonHandler = async (context, { subject, argument = '' }) => {
  const { isInThread, options } = readStartCode(argument);
  if (isInThread) return startInThread(context, options);
  return postBoard(await createGame(context.service, { ...context.interaction, givesUp: subject }, options));
};

/** Accepts a challenge or offers a rematch. The click is on a private message, so the board is posted anew. */
export const switchGames: ButtonHandler = async ({ service, interaction, t }, { subject, argument = '' }) => {
  const [action, gameId = ''] = argument.split('_');
  const actor = { ...withNewMessage(interaction), givesUp: subject };
  return postLiveBoard(
    t,
    await (action === 'accept'
      ? acceptChallenge(service, actor, gameId)
      : playRematch(service, actor, gameId, 'rematch')),
  );
};

async function startInThread(context: Context, options: NewGameOptions): Promise<Reply> {
  const { service, interaction, t } = context;
  const { id, userId, messageId } = interaction;
  if (!botMayOpenThread(interaction) || !memberMayOpenThread(interaction)) return refuse('noThread');

  if (!(await service.store.commands.add(id))) return { refused: 'repeated' };
  // Discord cannot tell a double tap from two requests for a thread, so the first tap claims the button.
  const { quotas } = service.store;
  const now = service.clock.now();
  const claim = { userId, topic: `thread from ${messageId}`, item: id, gameId: id, limit: 1, now, until: now + MINUTE };
  if ((await quotas.claim(claim)) !== 'granted') return refusal(t('thread.alreadyOpened'));

  const result = await createGameElsewhere(service, interaction, options, () => openThread(context));
  if (!isRefusal(result)) return update([text(t('thread.opened', { link: linkTo(result.game) }))]);
  await quotas.release(userId, id);
  return result;
}

async function openThread({ service, messages, languages, interaction }: Context): Promise<Sender | Refusal> {
  const { id, userId, guildId, channelLocale, displayName = '' } = interaction;
  const { language } = await service.settings.recent(guildId);
  // A display name has at most 32 characters, and a thread's name at most 100.
  const name = languages.translator(language ?? channelLocale)('thread.name', { name: displayName });
  const thread = await messages.openThread(interaction.channelId, name);
  if (typeof thread === 'string') return refuse('noThread');
  const canRead = botLacks(interaction, ['ReadMessageHistory']).length === 0;
  return { id, userId, guildId, channelLocale, channelId: thread.id, messageId: null, canRead };
}

// Turns a handler's reply into the answer to its interaction, and tells the outbox how the answer fared.
import type { Game } from '../../games/game.js';
import { isRefusal, type Refusal } from '../../games/refusal.js';
import type { GameService } from '../../games/service.js';
import type { Tasks } from '../../support/tasks.js';
import type { Context } from '../commands/command.js';
import type { BoardReply, Reply } from '../commands/reply.js';
import { clickedMessage } from '../messages/access.js';
import { pendingPostOf, settlePost } from '../messages/pending-post.js';
import { hasNewTurn, isStillCurrent, type Messaging, markUnshown, syncJob } from '../messages/sync.js';
import { linkTo, mention, text } from '../screens/parts.js';
import { refusalScreen } from '../screens/refusal.js';
import type { Delivery, Responder } from './responder.js';

const LINK_PAUSE_MS = 60;

/** One interaction that is being answered. */
export interface Answer {
  readonly context: Context;
  readonly responder: Responder;
  readonly messaging: Messaging;
  /** Takes the work that follows the answer, so that nobody waits for it. */
  readonly tasks: Tasks;
}

/** Resolves to `undefined` if the interaction needs no answer. */
export function present(answer: Answer, reply: Reply): Promise<Delivery | undefined> {
  if (isRefusal(reply)) return presentRefusal(answer, reply);
  if ('screen' in reply) return answer.responder.send(reply.kind, reply);
  return reply.kind === 'update' ? updateBoard(answer, reply) : postBoard(answer, reply);
}

async function updateBoard(answer: Answer, reply: BoardReply): Promise<Delivery> {
  const { context, responder, messaging, tasks } = answer;
  const { game, before = game } = reply.change;
  const [fromPly, toPly] = [before.moves.length, game.moves.length];
  const { inFlight } = messaging.messages;
  const edit = inFlight.begin(context.interaction.messageId, fromPly === toPly ? undefined : { fromPly, toPly });
  try {
    const delivery = await responder.send('update', await messaging.renderer.board(game, reply.box));
    // An ordinary move ends here. If the click saved nothing, another save may have overtaken it, so that is checked too.
    const isCertain = delivery.ok && !edit.wasOverlapped;
    if (!isCertain || game === before) tasks.run('sync a board', afterUpdate(context, reply, delivery, isCertain));
    return delivery;
  } finally {
    inFlight.end(edit);
  }
}

async function afterUpdate(context: Context, { change }: BoardReply, delivery: Delivery, isCertain: boolean) {
  const { service, interaction } = context;
  const { game } = change;
  if (isCertain && (await isStillCurrent(service, game))) return;
  if (!delivery.ok && hasNewTurn(change)) await markUnshown(service, game.id, interaction.id);
  const now = service.clock.now();
  await service.scheduler.add(syncJob(game, clickedMessage(game.message, interaction, now), now));
}

async function postBoard(answer: Answer, reply: BoardReply): Promise<Delivery> {
  const { game, ping } = reply.change;
  const content = await answer.messaging.renderer.board(game);
  const delivery = await answer.responder.send(game.isPrivate ? 'ephemeral' : 'post', content, ping ? [ping] : []);
  answer.tasks.run('note where a board is', afterPost(answer, reply, delivery));
  return delivery;
}

async function afterPost({ context, responder }: Answer, { change }: BoardReply, delivery: Delivery): Promise<void> {
  const { service, interaction, t } = context;
  const post = pendingPostOf(change, interaction, service.clock.now());
  if (!delivery.ok && !delivery.mayHaveArrived) return settlePost(service, post);
  // If it is not known whether the message exists, the stored `post` job will look for it.
  if (!delivery.ok || !delivery.message) return;

  const { message } = delivery;
  await settlePost(service, post, message);
  if (message.isPrivate && change.game.level === null) {
    if (!message.isFollowUp) await responder.editOriginal([text(t('refusal.forcedPrivate'))]);
  } else if (change.ping && !responder.canPing) {
    const link = linkTo({ ...change.game, message });
    await responder.followUp('post', [text(`${mention(change.ping)} ${link}`)], [change.ping]);
  }
}

async function presentRefusal({ context, responder }: Answer, refusal: Refusal): Promise<Delivery | undefined> {
  if (refusal.refused === 'repeated') return undefined;
  const linked = 'game' in refusal ? { ...refusal, game: await withMessage(context.service, refusal.game) } : refusal;
  return responder.send('ephemeral', { screen: refusalScreen(context.t, context.interaction, linked) });
}

/** Whoever loses a race for the channel is refused before the winner's board is posted. A link is worth a short wait. */
async function withMessage(service: GameService, game: Game, triesLeft = 5): Promise<Game> {
  if (game.message.id !== null || triesLeft === 0) return game;
  await service.clock.sleep(LINK_PAUSE_MS);
  return withMessage(service, (await service.store.games.get(game.id)) ?? game, triesLeft - 1);
}

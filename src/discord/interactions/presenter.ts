// Turns a handler's reply into the answer to its interaction, and tells the outbox how the answer fared.

import type { Game } from '../../games/game.js';
import { isRefusal, type Refusal } from '../../games/refusal.js';
import { type Change, schedule } from '../../games/save.js';
import type { Context } from '../feature.js';
import { clickedMessage } from '../messages/access.js';
import { pendingPostOf, settlePost } from '../messages/posts.js';
import { closingKeyOf, hasNewTurn, isStillCurrent, markUnshown, syncJob } from '../messages/sync.js';
import type { BoardReply, Reply, ReplyKind, ScreenReply } from '../reply.js';
import type { Content } from '../screens/content.js';
import { text } from '../screens/parts.js';
import { refusalScreen } from '../screens/refusal.js';
import type { Delivery, Responder } from './responder.js';

const LINK_PAUSE_MS = 60;
const LINK_TRIES = 5;

/** Resolves to `undefined` if the interaction needs no answer. */
export function present(context: Context, responder: Responder, reply: Reply): Promise<Delivery | undefined> {
  if (isRefusal(reply)) return sendRefusal(context, responder, reply);
  if ('screen' in reply) return sendScreen(context, responder, reply);
  return reply.kind === 'update' ? editBoard(context, responder, reply) : sendBoard(context, responder, reply.change);
}

function send(
  { messages, interaction }: Context,
  responder: Responder,
  kind: ReplyKind,
  content: Content,
): Promise<Delivery> {
  const destination = { channelId: interaction.channelId, canAttach: interaction.access.canAttach };
  return messages.fallbacks.send(content, destination, (ready) => responder.send(kind, ready));
}

async function editBoard(context: Context, responder: Responder, { change, box }: BoardReply): Promise<Delivery> {
  const { messages, renderer, tasks, interaction } = context;
  const { game, before = game } = change;
  const [fromPly, toPly] = [before.moves.length, game.moves.length];
  const edit = messages.inFlight.begin(interaction.messageId, fromPly === toPly ? undefined : { fromPly, toPly });
  try {
    const delivery = await send(context, responder, 'update', await renderer.board(game, box));
    // An ordinary move ends here. If the click saved nothing, another save may have overtaken it, so that is checked too.
    const isCertain = delivery.ok && !edit.wasOverlapped;
    if (!isCertain || game === before || game.state === 'ended') {
      tasks.run('sync a board', afterEdit(context, change, delivery, isCertain));
    }
    return delivery;
  } finally {
    messages.inFlight.end(edit);
  }
}

async function afterEdit(context: Context, change: Change, delivery: Delivery, isCertain: boolean): Promise<void> {
  const { store, clock, interaction } = context;
  const { game, before } = change;
  if (!isCertain || (game === before && !(await isStillCurrent(context, game)))) {
    if (!delivery.ok && hasNewTurn(change)) await markUnshown(context, game.id, interaction.id);
    await schedule(context, syncJob(game, clickedMessage(game.message, interaction), clock.now()));
  }
  if (game.state === 'ended' && game !== before) await store.schedule.cancel(closingKeyOf(game));
}

async function sendBoard(context: Context, responder: Responder, change: Change): Promise<Delivery> {
  const { game, ping } = change;
  const content = { ...(await context.renderer.board(game)), ping: ping ? [ping] : [] };
  const delivery = await send(context, responder, game.isPrivate ? 'ephemeral' : 'post', content);
  context.tasks.run('note where a board is', afterSend(context, responder, change, delivery));
  return delivery;
}

async function afterSend(context: Context, responder: Responder, change: Change, delivery: Delivery): Promise<void> {
  const { renderer, interaction, t } = context;
  const post = pendingPostOf(change, interaction);
  if (!delivery.ok && !delivery.mayHaveArrived) return settlePost(context, post);
  // If it is not known whether the message exists, the stored `post` job will look for it.
  if (!delivery.ok || !delivery.message) return;

  const { message } = delivery;
  await settlePost(context, post, message);
  if (message.isPrivate && change.game.level === null) {
    if (!message.isFollowUp) await responder.editOriginal({ screen: [text(t('refusal.forcedPrivate'))] });
  } else if (change.ping && !responder.canPing) {
    await responder.followUp('post', await renderer.challengePing({ ...change.game, message }, change.ping));
  }
}

async function sendScreen(context: Context, responder: Responder, reply: ScreenReply): Promise<Delivery> {
  const delivery = await send(context, responder, reply.kind, reply);
  if (!reply.onceAccepted || !delivery.ok || delivery.hadEmojiFault) return delivery;
  return responder.editOriginal({ screen: await reply.onceAccepted() });
}

async function sendRefusal(context: Context, responder: Responder, refusal: Refusal): Promise<Delivery | undefined> {
  if (refusal.refused === 'repeated') return undefined;
  const linked = 'game' in refusal ? { ...refusal, game: await withMessage(context, refusal.game) } : refusal;
  return responder.send('ephemeral', { screen: refusalScreen(context.t, context.interaction, linked) });
}

/** Whoever loses a race for the channel is refused before the winner's board is posted. A link is worth a short wait. */
async function withMessage({ store, clock }: Context, game: Game): Promise<Game> {
  let latest = game;
  for (let tries = 0; latest.message.id === null && tries < LINK_TRIES; tries++) {
    await clock.sleep(LINK_PAUSE_MS);
    latest = (await store.games.get(game.id)) ?? latest;
  }
  return latest;
}

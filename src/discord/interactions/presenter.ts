import { setTimeout as sleep } from 'node:timers/promises';
import { claimPing } from '../../games/challenges.js';
import { readGame } from '../../games/commit.js';
import { type Game, isSameTurn, type Token } from '../../games/game.js';
import { tokenOf } from '../../games/lifecycle.js';
import type { Refusal } from '../../games/refusal.js';
import type { GameService } from '../../games/service.js';
import { arrived, catchUp, leave, neverArrived, redraw, showAgain, trace } from '../../games/showing.js';
import type { Context } from '../commands/command.js';
import type { BoardReply, ScreenReply } from '../commands/reply.js';
import type { Watched } from '../messages/in-flight-edits.js';
import { mayBeEmojiFault, type Painter } from '../messages/renderer.js';
import { linkTo, mention, text } from '../screens/parts.js';
import { refusalScreen } from '../screens/refusal.js';
import type { Delivered, Responder, Undelivered } from './responder.js';

const LINK_PAUSE_MS = 60;

export type Delivery = Delivered | Undelivered;

export async function presentScreen(responder: Responder, reply: ScreenReply): Promise<Delivery> {
  const sent = await responder.send(reply.place, reply.screen);
  if (sent.ok || !reply.onEmojiFault || !mayBeEmojiFault(sent)) return sent;
  return responder.send(reply.place, await reply.onEmojiFault());
}

export async function presentRefusal(
  context: Context,
  responder: Responder,
  refusal: Refusal,
): Promise<Delivery | undefined> {
  if (refusal.refused === 'repeated') return undefined;
  const linked = 'game' in refusal ? { ...refusal, game: await withAddress(context.service, refusal.game) } : refusal;
  return responder.send('ephemeral', refusalScreen(context.t, context.interaction, linked));
}

/** Whoever lost a race for the channel is told before the winner's board has arrived. A link is worth a short wait. */
async function withAddress(service: GameService, game: Game, looks = 5): Promise<Game> {
  if (game.address.messageId !== null || looks === 0) return game;
  await sleep(LINK_PAUSE_MS);
  const latest = await readGame(service, game.channelId, game.id).catch(() => undefined);
  return latest ? withAddress(service, latest, looks - 1) : game;
}

/** Shows a stored game. What follows from the answer's fate is left to a task, so that nobody waits for it. */
export async function presentBoard(
  context: Context,
  responder: Responder,
  painter: Painter,
  reply: BoardReply,
): Promise<Delivery> {
  const { service } = context;
  const { place, change, box } = reply;
  const { game, before } = change;
  const ping = before === undefined ? await claimPing(service, game) : undefined;
  const ply = before?.moves.length;
  const clickedPly = place === 'update' && ply !== game.moves.length ? ply : undefined;
  const sent = await painter.paint(game, (screen) => responder.send(place, screen, ping), { box, clickedPly });
  const followThrough =
    place === 'post' ? afterPost(context, responder, game, sent, ping) : afterUpdate(context, reply, sent);
  service.tasks.run('keep track of a board', followThrough);
  return sent;
}

async function afterUpdate(
  { service, interaction }: Context,
  { change }: BoardReply,
  sent: Watched<Delivery>,
): Promise<void> {
  const { game, before } = change;
  if (sent.ok) {
    // A game that was only read may have been outdated from the start. A plain move is spared this second look.
    if (sent.wasCrossed || game === before) await catchUp(service, game);
    return leave(service, game, before?.address);
  }

  const tokens = game.address.messageId === interaction.messageId ? game.address.tokens : [];
  const clicked = {
    ...game,
    address: {
      messageId: interaction.messageId,
      tokens: tokens.length > 0 ? tokens : [tokenOf(interaction, service.now())],
    },
  };
  const hadNews = before !== undefined && (before.unshown || !isSameTurn(before, game));
  if (await (hadNews ? showAgain : redraw)(service, clicked)) await leave(service, game, before?.address);
}

async function afterPost(
  context: Context,
  responder: Responder,
  game: Game,
  sent: Delivery,
  ping?: string,
): Promise<void> {
  const { service, interaction, t } = context;
  const token: Token = tokenOf(interaction, service.now());
  if (!sent.ok && !sent.mayHaveArrived) return neverArrived(service, game, token);
  if (!sent.ok || !sent.messageId) return trace(service, game, token);

  if (sent.wasForcedPrivate && game.level === null) {
    // The opponent cannot see this copy, so it must not become the board.
    await neverArrived(service, game, token);
    if (!sent.isFollowUp) await responder.rewrite([text(t('refusal.forcedPrivate'))]);
    return;
  }
  await arrived(service, game, sent.messageId, sent.isFollowUp ? { ...token, isFollowUp: true } : token);
  if (ping && !responder.canPing) {
    const link = linkTo({ ...game, address: { messageId: sent.messageId, tokens: [] } });
    await responder.add([text(`${mention(ping)} ${link}`)], ping);
  }
}

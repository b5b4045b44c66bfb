import { setTimeout as sleep } from 'node:timers/promises';
import { readGame } from '../games/commit.js';
import { type Game, isSameTurn, type Token } from '../games/game.js';
import { claimPing } from '../games/invitations.js';
import type { Refusal } from '../games/refusal.js';
import { arrived, catchUp, leave, neverArrived, redraw, showAgain, trace } from '../games/showing.js';
import { tokenOf } from '../games/transitions.js';
import type { Venue } from '../games/venue.js';
import type { Call } from './command.js';
import type { Watched } from './crossings.js';
import { mayBeEmojiFault, type Painter } from './painter.js';
import type { BoardReply, ScreenReply } from './reply.js';
import type { Delivered, Responder, Undelivered } from './responder.js';
import { linkTo, mention, text } from './screens/parts.js';
import { refusalScreen } from './screens/refusal.js';

const LINK_PAUSE_MS = 60;

export type Delivery = Delivered | Undelivered;

export async function presentScreen(responder: Responder, reply: ScreenReply): Promise<Delivery> {
  const sent = await responder.send(reply.place, reply.screen);
  if (sent.ok || !reply.onEmojiFault || !mayBeEmojiFault(sent)) return sent;
  return responder.send(reply.place, await reply.onEmojiFault());
}

export async function presentRefusal(
  call: Call,
  responder: Responder,
  refusal: Refusal,
): Promise<Delivery | undefined> {
  if (refusal.refused === 'repeated') return undefined;
  const linked = 'game' in refusal ? { ...refusal, game: await withAddress(call.venue, refusal.game) } : refusal;
  return responder.send('note', refusalScreen(call.t, call.request, linked));
}

/** Whoever lost a race for the channel is told before the winner's board has arrived. A link is worth a short wait. */
async function withAddress(venue: Venue, game: Game, looks = 5): Promise<Game> {
  if (game.address.messageId !== null || looks === 0) return game;
  await sleep(LINK_PAUSE_MS);
  const latest = await readGame(venue, game.channelId, game.id).catch(() => undefined);
  return latest ? withAddress(venue, latest, looks - 1) : game;
}

/** Shows a stored game. What follows from the answer's fate is left to a task, so that nobody waits for it. */
export async function presentBoard(
  call: Call,
  responder: Responder,
  painter: Painter,
  reply: BoardReply,
): Promise<Delivery> {
  const { venue } = call;
  const { place, change, box } = reply;
  const { game, before } = change;
  const ping = before === undefined ? await claimPing(venue, game) : undefined;
  const ply = before?.moves.length;
  const clickedPly = place === 'update' && ply !== game.moves.length ? ply : undefined;
  const sent = await painter.paint(game, (screen) => responder.send(place, screen, ping), { box, clickedPly });
  const followThrough =
    place === 'post' ? afterPost(call, responder, game, sent, ping) : afterUpdate(call, reply, sent);
  venue.tasks.run('keep track of a board', followThrough);
  return sent;
}

async function afterUpdate({ venue, request }: Call, { change }: BoardReply, sent: Watched<Delivery>): Promise<void> {
  const { game, before } = change;
  if (sent.ok) {
    // A game that was only read may have been outdated from the start. A plain move is spared this second look.
    if (sent.wasCrossed || game === before) await catchUp(venue, game);
    return leave(venue, game, before?.address);
  }

  const tokens = game.address.messageId === request.messageId ? game.address.tokens : [];
  const clicked = {
    ...game,
    address: { messageId: request.messageId, tokens: tokens.length > 0 ? tokens : [tokenOf(request, venue.now())] },
  };
  const hadNews = before !== undefined && (before.unshown || !isSameTurn(before, game));
  if (await (hadNews ? showAgain : redraw)(venue, clicked)) await leave(venue, game, before?.address);
}

async function afterPost(call: Call, responder: Responder, game: Game, sent: Delivery, ping?: string): Promise<void> {
  const { venue, request, t } = call;
  const token: Token = tokenOf(request, venue.now());
  if (!sent.ok && !sent.mayHaveArrived) return neverArrived(venue, game, token);
  if (!sent.ok || !sent.messageId) return trace(venue, game, token);

  if (sent.wasForcedPrivate && game.level === null) {
    // The opponent cannot see this copy, so it must not become the board.
    await neverArrived(venue, game, token);
    if (!sent.isFollowUp) await responder.rewrite([text(t('refusal.forcedPrivate'))]);
    return;
  }
  await arrived(venue, game, sent.messageId, sent.isFollowUp ? { ...token, isFollowUp: true } : token);
  if (ping && !responder.canPing) {
    const link = linkTo({ ...game, address: { messageId: sent.messageId, tokens: [] } });
    await responder.add([text(`${mention(ping)} ${link}`)], ping);
  }
}

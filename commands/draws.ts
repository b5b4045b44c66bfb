// Draw offers, in games between people. An offer stands until the opponent accepts it or moves.

import { ButtonStyle } from 'discord-api-types/v10';
import { type Feature, onClick } from '../src/discord/feature.js';
import { updateBoard } from '../src/discord/reply.js';
import { defineButton, NUMBER, SUBJECT } from '../src/discord/screens/button.js';
import { button } from '../src/discord/screens/parts.js';
import { playerName } from '../src/discord/screens/theme.js';
import type { LiveGame } from '../src/games/game.js';
import { ended, shown } from '../src/games/lifecycle.js';
import { updateAsPlayer } from '../src/games/play.js';
import type { Refusal } from '../src/games/refusal.js';
import type { GameWrite } from '../src/games/service.js';
import type { Decision } from '../src/games/update.js';
import type { TextKey } from '../src/language/translator.js';
import { MARKS, type Mark, markOfPly, otherMark } from '../src/rules/board.js';

/** The game keeps, for each side, how many moves had been made at its latest offer. */
type GameWithOffers = LiveGame & { readonly drawOffers?: Partial<Record<Mark, number>> };

const OFFER_DRAW = defineButton('offerdraw', { gameId: SUBJECT });
/** `offeredAt` keeps an old button from accepting a later offer. */
const ACCEPT_DRAW = defineButton('acceptdraw', { gameId: SUBJECT, offeredAt: NUMBER });

/** Whether a side has moved since the game had this many moves. */
const hasMovedSince = (game: LiveGame, mark: Mark, ply: number): boolean =>
  game.moves.length > (markOfPly(ply) === mark ? ply : ply + 1);

function standingOffer(game: GameWithOffers): { readonly mark: Mark; readonly ply: number } | undefined {
  for (const mark of MARKS) {
    const ply = game.drawOffers?.[mark];
    if (ply !== undefined && !hasMovedSince(game, otherMark(mark), ply)) return { mark, ply };
  }
  return undefined;
}

const allowsOffers = (game: LiveGame): boolean => game.level === null && game.moves.length >= 2;

const refuseWith = (text: TextKey): Refusal => ({ refused: 'byFeature', text });

function drawn(game: LiveGame, agreedBy: Mark, now: number): GameWrite {
  const over = ended(game, 'draw', null, now);
  return { game: { ...over, ending: { ...over.ending, agreedBy } } };
}

const onOffer = onClick(OFFER_DRAW, async (context, { gameId }) => {
  const offer = (game: GameWithOffers, mark: Mark): Decision => {
    if (!allowsOffers(game)) return undefined;
    const standing = standingOffer(game);
    // If both press Offer draw at once, they have agreed.
    if (standing) return standing.mark === mark ? undefined : drawn(game, mark, context.clock.now());
    const earlier = game.drawOffers?.[mark];
    if (earlier !== undefined && !hasMovedSince(game, mark, earlier)) return refuseWith('draw.moveFirst');
    const offered: GameWithOffers = { ...game, drawOffers: { ...game.drawOffers, [mark]: game.moves.length } };
    return { game: shown(offered, context.clock.now()) };
  };
  return updateBoard(await updateAsPlayer(context, context.interaction, gameId, offer));
});

/** A click on an offer that has been declined only brings the board up to date. */
const onAccept = onClick(ACCEPT_DRAW, async (context, { gameId, offeredAt }) => {
  const accept = (game: LiveGame, mark: Mark): Decision => {
    const standing = standingOffer(game);
    if (standing?.ply !== offeredAt) return undefined;
    return standing.mark === mark ? refuseWith('draw.ownOffer') : drawn(game, mark, context.clock.now());
  };
  return updateBoard(await updateAsPlayer(context, context.interaction, gameId, accept));
});

export const drawsFeature: Feature = {
  buttons: [onOffer, onAccept],
  boardButtons(t, game) {
    if (!allowsOffers(game)) return undefined;
    const standing = standingOffer(game);
    if (!standing) return { buttons: [button(t('button.offerDraw'), OFFER_DRAW.id({ gameId: game.id }))] };
    const acceptId = ACCEPT_DRAW.id({ gameId: game.id, offeredAt: standing.ply });
    return {
      line: t('draw.offered', { player: playerName(t, game, standing.mark) }),
      buttons: [button(t('button.acceptDraw'), acceptId, ButtonStyle.Success)],
    };
  },
};

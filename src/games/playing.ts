import type { Hint } from '../opponents/analysis.js';
import { type Cell, type Coordinates, cellAt } from '../rules/board.js';
import { play } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { SECOND } from '../support/time.js';
import type { Act } from './act.js';
import type { Change, Decision } from './commit.js';
import { type Game, gameOf, type LiveGame, markOf, positionOf, turnOf } from './game.js';
import { oncePer, perform, performOn, type Result } from './perform.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type Replier, replier } from './replies.js';
import { beingPosted, ended, forfeited, shownBy, withFreshClock, withMoves } from './transitions.js';
import type { Venue } from './venue.js';

/** What a button says of the board that it was drawn on. */
export interface Drawn {
  readonly gameId: string;
  readonly ply: number;
}

/** A click from an outdated board this soon after a move is only a double click. */
const DOUBLE_CLICK_MS = 3 * SECOND;

export function clickCell(venue: Venue, act: Act, drawn: Drawn, cell: Cell): Result {
  const reply = replier(venue);
  return onCurrentBoard(venue, act, drawn, (game) => move(venue, act, game, cell, reply));
}

/** Draws the board again for the player to move, who is choosing what to look at. */
export function changeView(venue: Venue, act: Act, drawn: Drawn): Result {
  return onCurrentBoard(venue, act, drawn, (game) => turnRefusal(game, act) ?? redrawn(venue, act, game));
}

export function typeMove(venue: Venue, act: Act, coordinates: Coordinates): Result {
  const reply = replier(venue);
  return performOn(venue, act, undefined, (game) => {
    const { size } = rulesOf(game.variant);
    const cell = cellAt(coordinates, size);
    return cell === undefined ? { refused: 'offBoard', size } : move(venue, act, game, cell, reply);
  });
}

export function resign(venue: Venue, act: Act, gameId?: string): Result {
  return performOn(venue, act, gameId, (game) => {
    const mark = markOf(game, act.userId);
    if (!mark) return refuse('bystander');
    if (game.state === 'invited') return ended(game, 'cancelled', null, venue.now());
    return forfeited(shownBy(game, act, venue.now()), mark, 'resignation', venue.now());
  });
}

/** Posts the person's own game anew, or else the channel's newest. */
export function repost(venue: Venue, act: Act): Result {
  return perform(venue, act, ({ games }) => {
    const game = gameOf(games, act.userId) ?? games.at(-1);
    return game ? beingPosted(game, act, venue.now()) : refuse('noGame');
  });
}

/** The game is marked before the hint is given, so that no hinted win can count. */
export async function takeHint(venue: Venue, act: Act, gameId: string): Promise<(Change & { hint?: Hint }) | Refusal> {
  const think = oncePer(
    (game: Game) => game.moves.length,
    (game) => venue.thinker.hint(positionOf(game)),
  );
  const result = await performOn(venue, act, gameId, async (game) => {
    if (!markOf(game, act.userId)) return refuse('bystander');
    if (game.level === null) return refuse('noHints');
    if ((await think(game)) === 'busy') return refuse('thinkingTooMuch');
    return game.hinted ? game : { ...game, hinted: true };
  });
  if (isRefusal(result) || result.game.state === 'ended') return result;
  const hint = await think(result.game);
  return hint === 'busy' ? refuse('thinkingTooMuch') : { ...result, hint };
}

/** The game as it is, on the clicked message. That takes a write only if the board was elsewhere, or behind. */
export const redrawn = (venue: Venue, act: Act, game: LiveGame): LiveGame =>
  game.address.messageId === act.messageId && !game.unshown ? game : shownBy(game, act, venue.now());

function onCurrentBoard(venue: Venue, act: Act, drawn: Drawn, decide: (game: LiveGame) => Decision): Result {
  return performOn(venue, act, drawn.gameId, async (game) => {
    if (!markOf(game, act.userId)) return refuse('bystander');
    if (drawn.ply === game.moves.length) return decide(game);
    // After a crash nobody has recorded that the last move went unseen.
    const sinceMove = venue.now() - (game.deadline - game.turnMs);
    const wasUnseen = sinceMove > DOUBLE_CLICK_MS && !game.unshown && (await venue.boards.look(game)) === 'stale';
    return redrawn(venue, act, wasUnseen ? withFreshClock(game, venue.now()) : game);
  });
}

function turnRefusal(game: LiveGame, act: Act): Refusal | undefined {
  if (game.state === 'invited') return refuse('notBegun');
  return game.players[turnOf(game)] === act.userId ? undefined : refuse('notYourTurn');
}

async function move(venue: Venue, act: Act, game: LiveGame, cell: Cell, reply: Replier): Promise<Game | Refusal> {
  const refusal = turnRefusal(game, act);
  if (refusal) return refusal;
  const position = play(positionOf(game), cell);
  if (position === 'cellTaken' || position === 'wrongBox') return refuse(position);
  if (typeof position === 'string') return { refused: 'offBoard', size: rulesOf(game.variant).size };
  const replied = await reply(position, game.level);
  if (isRefusal(replied)) return replied;
  const now = venue.now();
  return withMoves(shownBy(game, act, now), replied.moves, now);
}

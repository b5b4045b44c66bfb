import type { Hint } from '../opponents/analysis.js';
import { type Cell, type Coordinates, cellAt } from '../rules/board.js';
import { play } from '../rules/position.js';
import { rulesOf } from '../rules/variants.js';
import { SECOND } from '../support/time.js';
import type { Actor } from './actor.js';
import type { Change, Decision } from './commit.js';
import { type Game, gameOf, type LiveGame, markOf, positionOf, turnOf } from './game.js';
import { beingPosted, ended, forfeited, shownBy, withFreshClock, withMoves } from './lifecycle.js';
import { oncePer, perform, performOn, type Result } from './perform.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type Replier, replier } from './replies.js';
import type { GameService } from './service.js';

/** What a button says of the board that it was drawn on. */
export interface Drawn {
  readonly gameId: string;
  readonly ply: number;
}

/** A click from an outdated board this soon after a move is only a double click. */
const DOUBLE_CLICK_MS = 3 * SECOND;

export function clickCell(service: GameService, actor: Actor, drawn: Drawn, cell: Cell): Result {
  const reply = replier(service);
  return onCurrentBoard(service, actor, drawn, (game) => move(service, actor, game, cell, reply));
}

/** Draws the board again for the player to move, who is choosing what to look at. */
export function changeView(service: GameService, actor: Actor, drawn: Drawn): Result {
  return onCurrentBoard(service, actor, drawn, (game) => turnRefusal(game, actor) ?? redrawn(service, actor, game));
}

export function typeMove(service: GameService, actor: Actor, coordinates: Coordinates): Result {
  const reply = replier(service);
  return performOn(service, actor, undefined, (game) => {
    const { size } = rulesOf(game.variant);
    const cell = cellAt(coordinates, size);
    return cell === undefined ? { refused: 'offBoard', size } : move(service, actor, game, cell, reply);
  });
}

export function resign(service: GameService, actor: Actor, gameId?: string): Result {
  return performOn(service, actor, gameId, (game) => {
    const mark = markOf(game, actor.userId);
    if (!mark) return refuse('bystander');
    if (game.state === 'invited') return ended(game, 'cancelled', null, service.now());
    return forfeited(shownBy(game, actor, service.now()), mark, 'resignation', service.now());
  });
}

/** Posts the person's own game anew, or else the channel's newest. */
export function repost(service: GameService, actor: Actor): Result {
  return perform(service, actor, ({ games }) => {
    const game = gameOf(games, actor.userId) ?? games.at(-1);
    return game ? beingPosted(game, actor, service.now()) : refuse('noGame');
  });
}

/** The game is marked before the hint is given, so that no hinted win can count. */
export async function takeHint(
  service: GameService,
  actor: Actor,
  gameId: string,
): Promise<(Change & { hint?: Hint }) | Refusal> {
  const think = oncePer(
    (game: Game) => game.moves.length,
    (game) => service.engine.hint(positionOf(game)),
  );
  const result = await performOn(service, actor, gameId, async (game) => {
    if (!markOf(game, actor.userId)) return refuse('bystander');
    if (game.level === null) return refuse('noHints');
    if ((await think(game)) === 'busy') return refuse('thinkingTooMuch');
    return game.hinted ? game : { ...game, hinted: true };
  });
  if (isRefusal(result) || result.game.state === 'ended') return result;
  const hint = await think(result.game);
  return hint === 'busy' ? refuse('thinkingTooMuch') : { ...result, hint };
}

/** The game as it is, on the clicked message. That takes a write only if the board was elsewhere, or behind. */
export const redrawn = (service: GameService, actor: Actor, game: LiveGame): LiveGame =>
  game.address.messageId === actor.messageId && !game.unshown ? game : shownBy(game, actor, service.now());

function onCurrentBoard(
  service: GameService,
  actor: Actor,
  drawn: Drawn,
  decide: (game: LiveGame) => Decision,
): Result {
  return performOn(service, actor, drawn.gameId, async (game) => {
    if (!markOf(game, actor.userId)) return refuse('bystander');
    if (drawn.ply === game.moves.length) return decide(game);
    // After a crash nobody has recorded that the last move went unseen.
    const sinceMove = service.now() - (game.deadline - game.turnMs);
    const wasUnseen = sinceMove > DOUBLE_CLICK_MS && !game.unshown && (await service.boards.look(game)) === 'stale';
    return redrawn(service, actor, wasUnseen ? withFreshClock(game, service.now()) : game);
  });
}

function turnRefusal(game: LiveGame, actor: Actor): Refusal | undefined {
  if (game.state === 'invited') return refuse('notBegun');
  return game.players[turnOf(game)] === actor.userId ? undefined : refuse('notYourTurn');
}

async function move(
  service: GameService,
  actor: Actor,
  game: LiveGame,
  cell: Cell,
  reply: Replier,
): Promise<Game | Refusal> {
  const refusal = turnRefusal(game, actor);
  if (refusal) return refusal;
  const position = play(positionOf(game), cell);
  if (position === 'cellTaken' || position === 'wrongBox') return refuse(position);
  if (typeof position === 'string') return { refused: 'offBoard', size: rulesOf(game.variant).size };
  const replied = await reply(position, game.level);
  if (isRefusal(replied)) return replied;
  const now = service.now();
  return withMoves(shownBy(game, actor, now), replied.moves, now);
}

import type { Hint } from '../opponents/analysis.js';
import type { Level } from '../opponents/levels.js';
import type { Cell, Coordinates } from '../rules/board.js';
import { outcomeOf, type Position } from '../rules/position.js';
import { SECOND } from '../support/time.js';
import type { Actor } from './actor.js';
import { checkMove, checkTurn } from './checks.js';
import { type LiveGame, markOf, positionOf, turnStartOf } from './game.js';
import { shown, withFreshClock, withMoves } from './lifecycle.js';
import { isLive, loadGame } from './load.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import { type ActionResult, type Change, save, unchanged } from './save.js';
import type { GameService } from './service.js';

/** What a button says about the board that it is on. */
export interface Click {
  readonly gameId: string;
  /** How many moves that board showed. */
  readonly ply: number;
}

/** A click from an outdated board this soon after a move is only a double click. */
const DOUBLE_CLICK_MS = 3 * SECOND;

/** Makes a person's move, and the bot's reply to it. A typed move has coordinates, and no `ply`. */
export async function move(
  service: GameService,
  actor: Actor,
  where: Cell | Coordinates,
  target: Pick<Click, 'gameId'> & Partial<Click>,
): ActionResult {
  const { gameId, ply } = target;
  const isTyped = ply === undefined;

  // Load the game.
  const game = await loadGame(service, actor, gameId);
  if (!isLive(game)) return game;

  // Check the move. A click on an outdated board places no mark, and gets the current board instead.
  if (!markOf(game, actor.userId)) return refuse('bystander');
  if (!isTyped && ply !== game.moves.length) return replaceOutdatedBoard(service, actor, game);
  const position = checkMove(game, actor.userId, where);
  if (isRefusal(position)) return position;

  // Get the bot's reply.
  const replied = await botReply(service, position, game.level);
  if (isRefusal(replied)) return replied;

  // Save both moves in one write. If someone else has changed the game in the meantime, start over.
  const next = withMoves(game, replied.moves, service.clock.now());
  const change = await save(service, game, next, actor, isTyped ? { commandId: actor.id } : undefined);
  return change ?? move(service, actor, where, target);
}

/** Adds the bot's move to a position, so that a game is never stored with the bot to move. `level` is `null` if there is no bot. */
export async function botReply(
  { engine }: GameService,
  position: Position,
  level: Level | null,
): Promise<Pick<Position, 'moves'> | Refusal> {
  if (level === null || outcomeOf(position)) return position;
  const cell = await engine.move(position, level);
  return { moves: [...position.moves, cell] };
}

/** Shows the board again to the player to move, who is picking a small board in ultimate. */
export async function changeView(service: GameService, actor: Actor, click: Click): ActionResult {
  const game = await loadGame(service, actor, click.gameId);
  if (!isLive(game)) return game;
  if (!markOf(game, actor.userId)) return refuse('bystander');
  if (click.ply !== game.moves.length) return replaceOutdatedBoard(service, actor, game);
  return checkTurn(game, actor.userId) ?? showOnClickedMessage(service, actor, game);
}

/** The game is marked as hinted before the hint is given, so that no hinted win can count. */
export async function takeHint(
  service: GameService,
  actor: Actor,
  gameId: string,
): Promise<(Change & { hint?: Hint }) | Refusal> {
  const game = await loadGame(service, actor, gameId);
  if (!isLive(game)) return game;
  if (!markOf(game, actor.userId)) return refuse('bystander');
  if (game.level === null) return refuse('noHints');
  const hint = await service.engine.hint(positionOf(game));
  const change = await save(service, game, { ...game, hinted: true });
  return change ? { ...change, hint } : takeHint(service, actor, gameId);
}

/** Shows the game as it is on the clicked message. That takes a write only if the board was elsewhere, or behind. */
export async function showOnClickedMessage(service: GameService, actor: Actor, game: LiveGame): Promise<Change> {
  if (game.message.id === actor.messageId && !game.isUnshown) return unchanged(game);
  // If the save loses a race, the answer shows an old version, and the outbox then puts the message right.
  return (await save(service, game, shown(game, service.clock.now()), actor)) ?? unchanged(game);
}

/** If a crash kept the last move off the board, the player sees that move only now, and so gets a fresh turn. */
async function replaceOutdatedBoard(service: GameService, actor: Actor, game: LiveGame): Promise<Change> {
  const { boards, clock } = service;
  const isDoubleClick = clock.now() - turnStartOf(game) <= DOUBLE_CLICK_MS;
  const wasHidden = !isDoubleClick && !game.isUnshown && (await boards.check(game)) === 'stale';
  if (!wasHidden) return showOnClickedMessage(service, actor, game);
  return (await save(service, game, withFreshClock(game, clock.now()), actor)) ?? unchanged(game);
}

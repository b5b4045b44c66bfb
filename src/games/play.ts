// What people do to a game that exists: move, ask for a hint or for the board, and leave. All go through `updateGame`.

import type { Hint } from '../opponents/analysis.js';
import type { Level } from '../opponents/levels.js';
import type { Cell, Coordinates, Mark } from '../rules/board.js';
import { outcomeOf, type Position } from '../rules/position.js';
import { ignoreTryLater } from '../support/errors.js';
import { SECOND } from '../support/time.js';
import { type Actor, gameOf, type LiveGame, markOf, positionOf, turnStartOf } from './game.js';
import { calledOff, checkMove, checkTurn, left, shown, withFreshClock, withMoves } from './lifecycle.js';
import { isRefusal, type Refusal, refuse } from './refusal.js';
import type { ActionResult, Change } from './save.js';
import type { GameService } from './service.js';
import { endIfOverdue } from './timeouts.js';
import { type Decision, isLive, loadGame, updateGame, wasSaved } from './update.js';

/** What a button says about the board that it is on. */
export interface Click {
  readonly gameId: string;
  /** How many moves that board showed. */
  readonly ply: number;
}

/** A click from an outdated board this soon after a move is only a double click. */
const DOUBLE_CLICK_MS = 3 * SECOND;

/** Makes a person's move, and the bot's reply to it, in one write. A typed move has coordinates, and no `ply`. */
export function move(
  service: GameService,
  actor: Actor,
  where: Cell | Coordinates,
  { gameId, ply }: Pick<Click, 'gameId'> & Partial<Click>,
): ActionResult {
  return updateAsPlayer(service, actor, gameId, async (game) => {
    // A click on an outdated board places no mark, and gets the current board instead.
    if (ply !== undefined && ply !== game.moves.length) return replaceOutdatedBoard(service, actor, game);
    const position = checkMove(game, actor.userId, where);
    if (isRefusal(position)) return position;

    const moves = await withBotReply(service, actor, position, game.level);
    return { game: withMoves(game, moves, service.clock.now()), commandId: commandIdOf(actor) };
  });
}

/** A game is never stored with the bot to move, so its reply is added first. `level` is `null` if there is no bot. */
export async function withBotReply(
  { engine }: GameService,
  { userId }: Actor,
  position: Position,
  level: Level | null,
): Promise<readonly Cell[]> {
  if (level === null || outcomeOf(position)) return position.moves;
  return [...position.moves, await engine.move(position, level, userId)];
}

/** Shows the board again to the player to move, who is picking a small board in ultimate. */
export function changeView(service: GameService, actor: Actor, { gameId, ply }: Click): ActionResult {
  return updateAsPlayer(service, actor, gameId, (game) => {
    if (ply !== game.moves.length) return replaceOutdatedBoard(service, actor, game);
    return checkTurn(game, actor.userId) ?? showOnClickedMessage(service, actor, game);
  });
}

/** Moves a game to a new message. */
export const repost = (service: GameService, actor: Actor, gameId: string): ActionResult =>
  updateAsPlayer(service, actor, gameId, (game) => ({ game }));

/** The game is marked as hinted before the hint is given, so that no hinted win can count. */
export async function takeHint(
  service: GameService,
  actor: Actor,
  gameId: string,
): Promise<(Change & { hint?: Hint }) | Refusal> {
  const loaded = await loadGame(service, gameId, actor);
  if (!isLive(loaded)) return loaded;
  if (!markOf(loaded, actor.userId)) return refuse('bystander');
  if (loaded.level === null) return refuse('noHints');

  let hint: Hint | undefined;
  // The answer is a private message and not the board, so the update has no actor.
  const result = await updateGame(service, gameId, async (game) => {
    hint = await service.engine.hint(positionOf(game), actor.userId);
    return { game: { ...game, hinted: true } };
  });
  return wasSaved(result) ? { ...result, hint } : result;
}

/** Gives up a game or withdraws a challenge, for an actor who is answered with its board. */
export const resignGame = (service: GameService, actor: Actor, gameId: string): ActionResult =>
  updateAsPlayer(service, actor, gameId, (game, mark) => ({
    game: left(game, mark, service.clock.now()),
    commandId: commandIdOf(actor),
  }));

/** Does the same from anywhere, so it also works if the game's channel is gone. Resolves to whether it did. */
export async function leaveGame(
  service: GameService,
  userId: string,
  gameId: string,
  onlyIf?: LiveGame['state'],
): Promise<boolean> {
  const loaded = await loadGame(service, gameId);
  if (isLive(loaded)) await endIfOverdue(service, loaded);
  const result = await updateGame(service, gameId, (game) => {
    const mark = markOf(game, userId);
    return mark && game.state === (onlyIf ?? game.state) ? { game: left(game, mark, service.clock.now()) } : undefined;
  });
  return wasSaved(result);
}

/** For a manager: ends the channel's games, or one person's, with no result. */
export async function stopGames(
  service: GameService,
  actor: Actor,
  userId?: string,
): Promise<{ count: number } | Refusal> {
  if (!(await service.store.commands.add(actor.id))) return { refused: 'repeated' };
  const games = await service.store.games.inChannel(actor.channelId);
  let count = 0;
  for (const { id } of games.filter((game) => !userId || gameOf([game], userId))) {
    if (await stopGame(service, id)) count++;
  }
  return { count };
}

/** Ends a game with no result. Resolves to whether it was still live. */
export const stopGame = async (service: GameService, id: string): Promise<boolean> =>
  wasSaved(await updateGame(service, id, (game) => ({ game: calledOff(game, 'stopped', service.clock.now()) })));

/** `updateGame` for what only the game's two players may do. */
export function updateAsPlayer(
  service: GameService,
  actor: Actor,
  gameId: string,
  decide: (game: LiveGame, mark: Mark) => Decision | Promise<Decision>,
): ActionResult {
  const decideIfPlayer = (game: LiveGame): Decision | Promise<Decision> => {
    const mark = markOf(game, actor.userId);
    return mark ? decide(game, mark) : refuse('bystander');
  };
  return updateGame(service, gameId, decideIfPlayer, actor);
}

/** Shows the game as it is on the clicked message. That takes a write only if the board was elsewhere, or behind. */
export function showOnClickedMessage({ clock }: GameService, actor: Actor, game: LiveGame): Decision {
  return game.message.id === actor.messageId && !game.isUnshown ? undefined : { game: shown(game, clock.now()) };
}

/** If a crash kept the last move off the board, the player sees that move only now, and so gets a fresh turn. */
async function replaceOutdatedBoard(service: GameService, actor: Actor, game: LiveGame): Promise<Decision> {
  const { display, clock } = service;
  const isDoubleClick = clock.now() - turnStartOf(game) <= DOUBLE_CLICK_MS;
  const wasHidden =
    !isDoubleClick && !game.isUnshown && (await display.showsLastMove(game).catch(ignoreTryLater)) === false;
  return wasHidden ? { game: withFreshClock(game, clock.now()) } : showOnClickedMessage(service, actor, game);
}

/** A typed command is stored with its effect, so that a second delivery cannot hit the person's next game. */
const commandIdOf = (actor: Actor): string | undefined => (actor.messageId === null ? actor.id : undefined);

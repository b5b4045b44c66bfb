// A game is stored before it is shown, so the board can fall behind. These bring the two together again.
import { amend, readGame } from './commit.js';
import { type Address, type Game, isSameTurn, type LiveGame, type Token } from './game.js';
import { calledOff, drawnOn, POSTING_MS, withFreshClock } from './lifecycle.js';
import type { GameService } from './service.js';

/** Edits the board, and resolves to whether Discord took the edit. */
export async function redraw(service: GameService, game: Game): Promise<boolean> {
  return (await service.boards.draw(game)) && catchUp(service, game);
}

/** Requests reach Discord in any order, so `drawn` may have painted over something newer. This puts that back. */
export async function catchUp(service: GameService, drawn: Game): Promise<boolean> {
  if (drawn.state === 'ended') return true;
  const latest = await readGame(service, drawn.channelId, drawn.id);
  if (!latest) return true;
  if (latest.address.messageId !== drawn.address.messageId)
    return leave(service, latest, drawn.address).then(() => true);
  return isSameTurn(latest, drawn) || redraw(service, { ...latest, address: drawn.address });
}

/** Draws a change that players may not have seen. Its clock starts only once they can. */
export async function showAgain(service: GameService, game: Game): Promise<boolean> {
  if (game.state === 'ended') return redraw(service, game);
  const now = service.now();
  const isDrawn = await redraw(service, withFreshClock(game, now));
  await amend(service, game, (latest) => {
    if (!isSameTurn(latest, game)) return latest;
    return isDrawn ? withFreshClock(latest, now) : { ...latest, unshown: true };
  });
  return isDrawn;
}

/** Retires the copy at `earlier`, now that the game's board is another. */
export async function leave(service: GameService, game: Game, earlier: Address | undefined): Promise<void> {
  if (!earlier?.messageId || earlier.messageId === game.address.messageId) return;
  await service.boards.retire(game, earlier);
  // A click on that copy may have made it the board again while we were retiring it.
  const latest = await readGame(service, game.channelId, game.id);
  if (latest?.address.messageId === earlier.messageId) await redraw(service, { ...latest, address: earlier });
}

const withoutPosting = (game: LiveGame, token: Token): LiveGame =>
  game.posting?.token.value === token.value ? { ...game, posting: null } : game;

/** Message ids grow with time. */
const isNewer = (a: string | null, b: string): boolean => a !== null && BigInt(a) > BigInt(b);

/** A new copy that shows `posted` is in the channel, and becomes the board. */
export async function arrived(service: GameService, posted: Game, messageId: string, token: Token): Promise<void> {
  const address = { messageId, tokens: [token] };
  // The news can be overtaken: by a click on this copy, which has done all that is needed, or by a later copy.
  const wasClicked = (game: Game): boolean => game.address.messageId === messageId;
  const wasReplaced = (game: Game): boolean => isNewer(game.address.messageId, messageId);
  const change = await amend(service, posted, (game) => {
    const rest = withoutPosting(game, token);
    return wasClicked(rest) || wasReplaced(rest) ? rest : drawnOn(rest, messageId, token, service.now());
  });
  const before = change?.before ?? (await service.store.games.finished(posted.id));
  if (!before || wasClicked(before)) return;
  if (wasReplaced(before)) return leave(service, before, address);

  const game = change?.game ?? { ...before, address };
  if (!change) await service.store.games.moveFinishedBoard(game.id, messageId);
  if (!isSameTurn(game, posted) || (change && before.unshown)) await redraw(service, game);
  // A finished game has forgotten its tokens, but the copy of it that was posted has not.
  await leave(
    service,
    game,
    change || before.address.messageId !== posted.address.messageId ? before.address : posted.address,
  );
}

/** A new copy never got there. A game with no other board is off; any other goes on where it was. */
export async function neverArrived(service: GameService, posted: Game, token: Token): Promise<void> {
  if (posted.state === 'ended') return void (await redraw(service, posted));
  const change = await amend(service, posted, (game) => {
    const rest = withoutPosting(game, token);
    return rest.address.messageId || rest.posting ? rest : calledOff(rest, 'aborted', service.now());
  });
  // Only a change that went missing earns a new clock, not a board that was merely to be repeated.
  const game = change?.game;
  if (game?.address.messageId && (await service.boards.look(game)) !== 'current') await showAgain(service, game);
}

/** Looks for a copy whose fate is unknown. */
export async function trace(service: GameService, posted: Game, token: Token): Promise<void> {
  const found = await service.boards.find(posted, token);
  if (found === 'missing') return neverArrived(service, posted, token);
  if (found !== 'unknown') return arrived(service, posted, found.messageId, token);
  if (posted.state === 'ended') return void (await redraw(service, posted));
  await amend(service, posted, (game) =>
    game.posting ? { ...game, posting: { ...game.posting, checkAt: service.now() + POSTING_MS } } : game,
  );
}

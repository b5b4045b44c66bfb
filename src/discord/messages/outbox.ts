// The outbox keeps Discord's messages in step with the stored games.
//
// A game is saved before it is shown, so its message can fall behind: the process may die, or Discord may fail. The
// answer to a click normally shows the game, and nothing more is needed. In every other case a job is stored, in the
// same transaction as the change if it can be foreseen, and the scheduler runs it until it succeeds or never can.
//
//   The message is…   when…                                                 and is put right by…
//   pending           an answer is to post the game as a new message        `post`, in posts.ts
//   unsent            no interaction is there to post the game              `send`, in posts.ts
//   behind            no answer shows the change, or the answer failed      `sync`, in sync.ts
//   closing           an answer is to show the game's end                   `sync`, unless that answer cancels it
//   replaced          the game has moved to another message                 `sync`, which leaves a link there
//   current           otherwise, as far as the bot knows                    a read, in games/timeouts.ts
//
// Pings are jobs of the outbox too: see pings.ts.
//
// An example of a race: Ann moves, and the answer to her click is slow. Bob resigns, and his answer closes the board.
// Then Ann's answer lands and opens it again. `InFlightEdits` has seen the two overlap, so a `sync` job follows Ann's
// answer. The job names only the message. It draws whatever is stored when it runs, which is the finished game.

import { type Actor, type Game, type LiveGame, peopleIn } from '../../games/game.js';
import type { Display, GameWrite } from '../../games/service.js';
import type { Job } from '../../scheduler/jobs.js';
import { SECOND } from '../../support/time.js';
import type { App } from '../feature.js';
import { ACCEPT } from '../screens/board.js';
import { buttonsIn } from '../screens/button.js';
import { clickedMessage } from './access.js';
import { planPings, remindHandler, resultPingHandler, unpingHandler } from './pings.js';
import { pendingPostOf, planSend, postHandler, postJob, SETTLED_AFTER_MS, sendHandler } from './posts.js';
import { closingKeyOf, syncHandler, syncJob, syncMessage } from './sync.js';

export const OUTBOX_JOBS = [syncHandler, postHandler, sendHandler, remindHandler, unpingHandler, resultPingHandler];

/** Discord takes a follow-up only after the interaction's answer, which the router has sent or deferred by then. */
const ANSWERED_WITHIN_MS = 2 * SECOND;

export class Outbox implements Display {
  /** This is a function, because the outbox is itself a part of the app. */
  readonly #app: () => App;

  constructor(app: () => App) {
    this.#app = app;
  }

  planShowing(before: Game | undefined, next: Game, actor: Actor | undefined): GameWrite {
    const now = this.#app().clock.now();
    const isAnswered = actor !== undefined && actor.access.tokens.length > 0;
    const showing = isAnswered ? planAnswer(before, next, actor, now) : planWithoutAnswer(next, actor, now);
    const pings = isAnswered
      ? planPings(before, showing.game, clickedMessage(next.message, actor), now + ANSWERED_WITHIN_MS, actor)
      : planPings(before, showing.game, next.message, now);
    return { game: pings.game, jobs: [...(showing.jobs ?? []), ...(pings.jobs ?? [])] };
  }

  redrawJob(game: Game): Job {
    return syncJob(game, game.message, this.#app().clock.now());
  }

  redraw(game: LiveGame): Promise<boolean> {
    return syncMessage(this.#app(), { gameId: game.id, message: game.message });
  }

  async showsLastMove(game: LiveGame): Promise<boolean | undefined> {
    const message = await this.#app().messages.read(game.channelId, game.message);
    if (!message.ok) return undefined;
    // Each button's id says how many moves its board shows. An invitation, which shows none, begins with Accept.
    const [first] = buttonsIn(message.body.components);
    const shownPly = Number(first?.number);
    return shownPly === game.moves.length && (first?.action === ACCEPT.action) === (game.state === 'invited');
  }

  isChannelClosed(game: LiveGame): Promise<boolean> {
    return this.#app().messages.isClosed(game.channelId, game.message, peopleIn(game));
  }
}

function planAnswer(before: Game | undefined, game: Game, actor: Actor, now: number): GameWrite {
  if (actor.messageId === null) {
    const post = pendingPostOf({ before, game }, actor);
    // A new game has no message yet, but its invitation must know what the bot may do in the channel.
    const message = before ? game.message : { id: null, access: { ...post.access, tokens: [] } };
    return { game: { ...game, message }, jobs: [postJob(game, post, now)] };
  }
  const message = clickedMessage(game.message, actor);
  const jobs: Job[] = [];
  if (game.message.id !== null && game.message.id !== message.id) jobs.push(syncJob(game, game.message, now));
  // A finished game has no clock that would look at its board again.
  if (game.state === 'ended') jobs.push({ ...syncJob(game, message, now + SETTLED_AFTER_MS), ...closingKeyOf(game) });
  return { game: { ...game, message }, jobs };
}

function planWithoutAnswer(game: Game, sender: Actor | undefined, now: number): GameWrite {
  if (sender) return planSend(game, sender, now);
  const needsClosing = game.state === 'ended' && game.message.id !== null;
  return { game, jobs: needsClosing ? [syncJob(game, game.message, now)] : [] };
}

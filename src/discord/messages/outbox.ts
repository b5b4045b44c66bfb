// The outbox keeps Discord's messages in step with the stored games.
//
// A game is saved before it is shown, so its message can fall behind: the process may die, or Discord may fail. The
// answer to a click normally shows the game, and nothing more is needed. In every other case a job is stored, in the
// same transaction as the change if it can be foreseen, and the scheduler runs it until it succeeds or never can.
//
//   The message is…   when…                                                 and is put right by…
//   pending           an answer is to post the game as a new message        `post`, in pending-post.ts
//   unsent            no interaction is there to post the game              `send`, in send.ts
//   behind            no answer shows the change, or the answer failed      `sync`, in sync.ts
//   replaced          the game has moved to another message                 `sync`, which leaves a link there
//   current           otherwise, as far as the bot knows                    a read before each timeout
//
// Pings are jobs of the outbox too: see pings.ts.
//
// An example of a race: Ann moves, and the answer to her click is slow. Bob resigns, and his answer closes the board.
// Then Ann's answer lands and opens it again. `InFlightEdits` has seen the two overlap, so a `sync` job follows Ann's
// answer. The job names only the message. It draws whatever is stored when it runs, which is the finished game.

import type { Actor } from '../../games/actor.js';
import type { Game, LiveGame } from '../../games/game.js';
import type { Boards, GameService } from '../../games/service.js';
import type { GameWrite } from '../../games/store.js';
import { SECOND } from '../../support/time.js';
import type { Interaction } from '../interactions/interaction.js';
import { buttonsIn } from '../screens/button-id.js';
import { clickedMessage } from './access.js';
import type { MessageClient } from './client.js';
import { pendingPostOf, postHandler, postJob } from './pending-post.js';
import { planPings, remindHandler, resultHandler, unpingHandler } from './pings.js';
import type { BoardRenderer } from './renderer.js';
import { isSender, planSend, sendHandler } from './send.js';
import { type Messaging, syncHandler, syncJob, syncMessage } from './sync.js';

/** Discord takes a follow-up only after the interaction's answer, which the router has sent or deferred by then. */
const ANSWERED_WITHIN_MS = 2 * SECOND;

export class Outbox implements Boards, Messaging {
  readonly service: GameService;
  readonly messages: MessageClient;
  readonly renderer: BoardRenderer;

  constructor(service: Omit<GameService, 'boards'>, messages: MessageClient, renderer: BoardRenderer) {
    this.service = { ...service, boards: this };
    this.messages = messages;
    this.renderer = renderer;
    const handlers = [syncHandler, postHandler, sendHandler, remindHandler, unpingHandler, resultHandler];
    for (const handlerOf of handlers) service.scheduler.register<unknown>(handlerOf(this));
  }

  planShowing(before: Game | undefined, next: Game, actor: Actor | undefined): GameWrite {
    const now = this.service.clock.now();
    // An actor that is no sender is an interaction. Games see only the part of it that has nothing to do with tokens.
    const interaction = actor && !isSender(actor) ? (actor as Interaction) : undefined;
    const showing = actor && isSender(actor) ? planSend(next, actor, now) : planAnswer(before, next, interaction, now);
    const pings = interaction
      ? planPings(before, showing.game, clickedMessage(next.message, interaction, now), now + ANSWERED_WITHIN_MS)
      : planPings(before, showing.game, next.message, now);
    return { game: pings.game, jobs: [...(showing.jobs ?? []), ...(pings.jobs ?? [])] };
  }

  async check(game: LiveGame): Promise<'current' | 'stale' | 'unreadable' | 'retry'> {
    const message = await this.messages.read(game.channelId, game.message);
    if (typeof message === 'string') return message === 'retry' ? 'retry' : 'unreadable';
    // Each button's id says how many moves its board shows. An invitation, which shows none, begins with Accept.
    const [first] = buttonsIn(message.components);
    const isCurrent = first?.ply === game.moves.length && (first.action === 'accept') === (game.state === 'invited');
    return isCurrent ? 'current' : 'stale';
  }

  redraw(game: LiveGame): Promise<'done' | 'impossible' | 'retry'> {
    return syncMessage(this, { gameId: game.id, message: game.message });
  }
}

/** How a change reaches its message: by the answer to `interaction` or, if there is none, by a job. */
function planAnswer(
  before: Game | undefined,
  game: Game,
  interaction: Interaction | undefined,
  now: number,
): GameWrite {
  if (!interaction) {
    const needsClosing = game.state === 'ended' && game.message.id !== null;
    return { game, jobs: needsClosing ? [syncJob(game, game.message, now)] : [] };
  }
  if (interaction.messageId === null) {
    const post = pendingPostOf({ before, game }, interaction, now);
    // A new game has no message yet, but its invitation must know what the bot may do in the channel.
    const message = before ? game.message : { id: null, access: { ...post.access, tokens: [] } };
    return { game: { ...game, message }, jobs: [postJob(game, post, now)] };
  }
  const isOnAnotherMessage = game.message.id !== null && game.message.id !== interaction.messageId;
  return {
    game: { ...game, message: clickedMessage(game.message, interaction, now) },
    jobs: isOnAnotherMessage ? [syncJob(game, game.message, now)] : [],
  };
}

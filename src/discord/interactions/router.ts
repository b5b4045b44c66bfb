// Finds an interaction's handler, and sees to it that there is exactly one answer, in time, whatever happens.

import type { APIInteraction } from 'discord-api-types/v10';
import { isRefusal } from '../../games/refusal.js';
import { logError, Outage, TryLater } from '../../support/errors.js';
import { MINUTE, SECOND } from '../../support/time.js';
import { type App, allOf, type ButtonHandler, type Context, type Handler } from '../feature.js';
import { accessThrough } from '../messages/access.js';
import { adminNameOf } from '../registration.js';
import { type Reply, refusal, type ScreenReply } from '../reply.js';
import { describeFailure, describeOutage } from '../rest/response.js';
import { slotsOf } from '../screens/button.js';
import { type Incoming, type Input, readPayload } from './interaction.js';
import { Admission, MAX_INTERACTIONS, rateLimiter, WINDOW_MS } from './limits.js';
import { present } from './presenter.js';
import { type Delivery, Responder, type ResponseState } from './responder.js';

/**
 * An answer that is not ready by then is deferred. That is well within Discord's three seconds, and longer than a
 * query may take, so that "try again" after a database fault needs no second request.
 */
const DEFER_AFTER_MS = 1800;

export type InteractionOutcome = 'answered' | 'refused' | 'repeated' | 'outage' | 'error' | 'undelivered' | 'overload';

export interface Route {
  readonly handler: Handler;
  readonly isPrivate?: boolean;
  /** The command has one of our names, but a subcommand that this version lacks. */
  readonly isUnknown?: boolean;
}

type OutcomeListener = (outcome: InteractionOutcome, seconds: number) => void;

export class Router {
  readonly #app: App;
  readonly #onOutcome: OutcomeListener | undefined;
  readonly #buttons: ReadonlyMap<string, ButtonHandler>;
  readonly #isWithinRate: (userId: string) => boolean;
  readonly #admission: Admission;
  #warnedOfOverloadAt = -Infinity;

  constructor(app: App, onOutcome?: OutcomeListener) {
    this.#app = app;
    this.#onOutcome = onOutcome;
    this.#buttons = new Map(allOf(app.registry, 'buttons').map((handler) => [handler.kind.action, handler]));
    if (this.#buttons.size < allOf(app.registry, 'buttons').length)
      throw new Error('Two kinds of button share an action.');
    this.#isWithinRate = rateLimiter(app.clock);
    this.#admission = new Admission(app.clock);
  }

  /** Answers an interaction as Discord sent it. Returns `undefined` if it is not one of this bot's. */
  receive(payload: APIInteraction): Promise<void> | undefined {
    const read = readPayload(payload);
    const route = read && this.route(read.input);
    return route && this.serve(read.interaction, route);
  }

  /** Returns `undefined` for a command that is not one of this bot's. */
  route(input: Input): Route | undefined {
    const { registry, languages } = this.#app;
    if (input.kind === 'button') {
      const slots = slotsOf(input.customId);
      const button = slots && this.#buttons.get(slots.action);
      return {
        handler: (context) => (button ? button.run(context, slots) : refusal(context.t('refusal.damagedButton'))),
      };
    }
    if (input.kind === 'menu') {
      const isOurs = input.name === languages.translator()(registry.menu.name);
      return isOurs ? { handler: (context) => registry.menu.run(context, input.target) } : undefined;
    }
    const { command } = languages.mentions;
    if (input.name !== command && input.name !== adminNameOf(command)) return undefined;
    const subcommands = allOf(registry, input.name === command ? 'commands' : 'adminCommands');
    const subcommand = subcommands.find(({ name }) => name === input.subcommand);
    if (!subcommand) return { handler: (context) => refusal(context.t('refusal.unknownCommand')), isUnknown: true };
    return { handler: (context) => subcommand.run(context, input.options), isPrivate: subcommand.isPrivate };
  }

  /** Resolves once the answer is out, and never rejects. `state` tells if a host has deferred the interaction. */
  serve(incoming: Incoming, route: Route, state: ResponseState = 'unanswered'): Promise<void> {
    return this.#app.tasks.run(`answer interaction ${incoming.id}`, this.#serve(incoming, route, state));
  }

  /** Runs a handler for something that is no interaction, and leaves it to the caller to send the reply. */
  async replyTo(incoming: Incoming, handler: Handler): Promise<{ context: Context; reply: Reply }> {
    const context = this.#contextOf(incoming);
    return { context, reply: await this.#run(context, handler).catch((error) => apologyFor(context, error)) };
  }

  async #serve(incoming: Incoming, route: Route, state: ResponseState): Promise<void> {
    const { connection, clock, uptime, log } = this.#app;
    const { api } = connection();
    const needsFirstResponse = state === 'unanswered';
    if (needsFirstResponse && !this.#admission.enter(incoming.id, api.roundTripMs)) return this.#turnAway();

    const startedAt = performance.now();
    const context = this.#contextOf(incoming);
    const responder = new Responder(api, clock, incoming, state);
    const deferral = setTimeout(() => responder.defer(route.isPrivate ?? false), DEFER_AFTER_MS);
    let outcome: InteractionOutcome;
    let delivery: Delivery | undefined;
    try {
      const reply = await this.#run(context, route.handler);
      outcome = outcomeOf(reply);
      delivery = await present(context, responder, reply);
    } catch (error) {
      outcome = error instanceof TryLater ? 'refused' : error instanceof Outage ? 'outage' : 'error';
      delivery = await responder.send('ephemeral', apologyFor(context, error));
    } finally {
      clearTimeout(deferral);
      if (needsFirstResponse) this.#admission.leave();
    }

    if (delivery?.ok === false && delivery.isBlocked) {
      uptime.interrupt(describeOutage(delivery));
    } else if (delivery?.ok === false) {
      log.warn(`The answer to interaction ${incoming.id} failed: ${describeFailure(delivery)}`);
    }
    this.#onOutcome?.(delivery?.ok === false ? 'undelivered' : outcome, (performance.now() - startedAt) / SECOND);
  }

  #contextOf(incoming: Incoming): Context {
    const app = this.#app;
    // The spreads come last, because on Node.js 20 a key that is added after one slows every later read of the object.
    const interaction = { access: accessThrough(incoming, app.clock.now()), ...incoming };
    return { interaction, t: app.languages.translator(incoming.locale), ...app };
  }

  async #run(context: Context, handler: Handler): Promise<Reply> {
    const { guildId, userId, displayName } = context.interaction;
    if (guildId && displayName) context.store.records.names.see(guildId, userId, displayName);
    if (this.#isWithinRate(userId)) return handler(context);
    return refusal(context.t('refusal.flood', { most: MAX_INTERACTIONS, seconds: WINDOW_MS / SECOND }));
  }

  /** Even a refusal would take the place of another person's move, so nothing is sent. Discord says that the click failed. */
  #turnAway(): void {
    const { uptime, log } = this.#app;
    uptime.noteLostClick();
    this.#onOutcome?.('overload', 0);
    if (performance.now() - this.#warnedOfOverloadAt < MINUTE) return;
    this.#warnedOfOverloadAt = performance.now();
    log.warn('Clicks arrive faster than the bot can answer, so some are turned away. If this lasts, add processes.');
  }
}

/** Whatever a handler or a screen throws ends here. */
function apologyFor({ uptime, log, interaction, t }: Context, error: unknown): ScreenReply {
  if (error instanceof TryLater) return refusal(t('refusal.thinkingTooMuch'));
  if (error instanceof Outage) uptime.interrupt(error.message);
  else logError(log, `Interaction ${interaction.id} failed`, error);
  return refusal(t(error instanceof Outage ? 'error.outage' : 'error.bug', { id: interaction.id }));
}

function outcomeOf(reply: Reply): InteractionOutcome {
  if (isRefusal(reply)) return reply.refused === 'repeated' ? 'repeated' : 'refused';
  return 'isRefusal' in reply ? 'refused' : 'answered';
}

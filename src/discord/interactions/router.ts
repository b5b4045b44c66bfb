import { isRefusal } from '../../games/refusal.js';
import type { Languages } from '../../language/languages.js';
import type { Translator } from '../../language/translator.js';
import type { SqlStore } from '../../store/store.js';
import { logError, Outage, TryLater } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import type { Tasks } from '../../support/tasks.js';
import { SECOND } from '../../support/time.js';
import { adminNameOf, type Context, type Handler, type Registry } from '../commands/command.js';
import { type Reply, refusal, type ScreenReply } from '../commands/reply.js';
import type { Messaging } from '../messages/sync.js';
import type { DiscordConnection } from '../rest/api.js';
import { describeFailure, describeOutage } from '../rest/response.js';
import { parseButtonId } from '../screens/button-id.js';
import type { Input, Interaction } from './interaction.js';
import { present } from './presenter.js';
import { MAX_INTERACTIONS, rateLimiter, WINDOW_MS } from './rate-limiter.js';
import { type Delivery, Responder, type ResponseState } from './responder.js';

/**
 * An answer that is not ready by then is deferred. That is well within Discord's three seconds, and longer than a
 * query may take, so that "try again" after a database fault needs no second request.
 */
const DEFER_AFTER_MS = 1800;

export type InteractionOutcome = 'answered' | 'refused' | 'repeated' | 'outage' | 'error' | 'undelivered';

export interface Route {
  readonly handler: Handler;
  readonly isPrivate?: boolean;
  /** The command has one of our names, but a subcommand that this version lacks. */
  readonly isUnknown?: boolean;
}

export interface RouterParts {
  readonly command: string;
  readonly registry: Registry;
  readonly messaging: Messaging;
  readonly store: SqlStore;
  readonly languages: Languages;
  /** This is called only once a transport has reported a connection, or has brought an interaction. */
  readonly connection: () => DiscordConnection;
  readonly tasks: Tasks;
  readonly log: Logger;
  readonly onOutcome?: (outcome: InteractionOutcome, seconds: number) => void;
}

/** Finds an interaction's handler, and sees to it that there is exactly one answer, in time, whatever happens. */
export class Router {
  readonly #parts: RouterParts;
  readonly #admits: (userId: string) => boolean;

  constructor(parts: RouterParts) {
    this.#parts = parts;
    this.#admits = rateLimiter(parts.messaging.service.clock);
  }

  /** Returns `undefined` for a command that is not one of this bot's. */
  route(input: Input): Route | undefined {
    const { command, registry, languages } = this.#parts;
    if (input.kind === 'button') {
      const id = parseButtonId(input.customId);
      return {
        handler: (context) =>
          id ? registry.buttons[id.action](context, id) : refusal(context.t('refusal.damagedButton')),
      };
    }
    if (input.kind === 'menu') {
      const isOurs = input.name === languages.translator()(registry.menu.name);
      return isOurs ? { handler: (context) => registry.menu.run(context, input.target) } : undefined;
    }
    if (input.name !== command && input.name !== adminNameOf(command)) return undefined;
    const subcommand = (input.name === command ? registry.play : registry.admin).find(
      ({ name }) => name === input.subcommand,
    );
    if (!subcommand) return { handler: (context) => refusal(context.t('refusal.unknownCommand')), isUnknown: true };
    return { handler: (context) => subcommand.run(context, input.options), isPrivate: subcommand.isPrivate };
  }

  /** Resolves once the answer is out, and never rejects. `state` tells if a host has deferred the interaction. */
  serve(interaction: Interaction, route: Route, state: ResponseState = 'unanswered'): Promise<void> {
    return this.#parts.tasks.run(`answer interaction ${interaction.id}`, this.#serve(interaction, route, state));
  }

  /** Runs a handler for something that is no interaction, and leaves it to the caller to send the reply. */
  async replyTo(interaction: Interaction, handler: Handler): Promise<{ t: Translator; reply: Reply }> {
    const context = this.#contextOf(interaction);
    return { t: context.t, reply: await this.#run(context, handler).catch((error) => this.#apology(context, error)) };
  }

  #contextOf(interaction: Interaction): Context {
    const { messaging, store, languages, registry } = this.#parts;
    const { service, messages } = messaging;
    const { records, database } = store;
    const t = languages.translator(interaction.locale);
    return { interaction, service, records, database, messages, languages, registry, t };
  }

  async #run(context: Context, handler: Handler): Promise<Reply> {
    const { guildId, userId, displayName } = context.interaction;
    if (guildId && displayName) context.records.names.see(guildId, userId, displayName);
    if (this.#admits(userId)) return handler(context);
    return refusal(context.t('refusal.flood', { most: MAX_INTERACTIONS, seconds: WINDOW_MS / SECOND }));
  }

  /** Whatever a handler or a screen throws ends here. */
  #apology({ service, interaction, t }: Context, error: unknown): ScreenReply {
    if (error instanceof TryLater) return refusal(t('refusal.thinkingTooMuch'));
    if (error instanceof Outage) service.uptime.interrupt(error.message);
    else logError(this.#parts.log, `Interaction ${interaction.id} failed`, error);
    return refusal(t(error instanceof Outage ? 'error.outage' : 'error.bug', { id: interaction.id }));
  }

  async #serve(interaction: Interaction, route: Route, state: ResponseState): Promise<void> {
    const { messaging, connection, tasks, log, onOutcome } = this.#parts;
    const { service } = messaging;
    const startedAt = performance.now();
    const context = this.#contextOf(interaction);
    const responder = new Responder(connection().api, service.clock, interaction, state);
    const deferral = setTimeout(() => responder.defer(route.isPrivate ?? false), DEFER_AFTER_MS);

    let outcome: InteractionOutcome;
    let delivery: Delivery | undefined;
    try {
      const reply = await this.#run(context, route.handler);
      outcome = outcomeOf(reply);
      delivery = await present({ context, responder, messaging, tasks }, reply);
    } catch (error) {
      outcome = error instanceof Outage ? 'outage' : 'error';
      delivery = await responder.send('ephemeral', this.#apology(context, error));
    } finally {
      clearTimeout(deferral);
    }

    if (delivery?.ok === false && delivery.isBan) {
      service.uptime.interrupt(describeOutage(delivery));
    } else if (delivery?.ok === false) {
      log.warn(`The answer to interaction ${interaction.id} failed: ${describeFailure(delivery)}`);
    }
    onOutcome?.(delivery?.ok === false ? 'undelivered' : outcome, (performance.now() - startedAt) / SECOND);
  }
}

function outcomeOf(reply: Reply): InteractionOutcome {
  if (isRefusal(reply)) return reply.refused === 'repeated' ? 'repeated' : 'refused';
  return 'isRefusal' in reply ? 'refused' : 'answered';
}

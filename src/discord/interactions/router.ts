import { isRefusal } from '../../games/refusal.js';
import type { GameService } from '../../games/service.js';
import type { Languages } from '../../language/languages.js';
import { describeError, Outage } from '../../support/errors.js';
import type { Logger } from '../../support/log.js';
import { SECOND, TOO_SLOW, within } from '../../support/time.js';
import { adminNameOf, type Context, type Handler, type Registry } from '../commands/command.js';
import { ephemeral, type Reply, refusal } from '../commands/reply.js';
import type { DiscordConnection } from '../messages/boards.js';
import type { Painter } from '../messages/renderer.js';
import { describeFailure } from '../rest/response.js';
import { parseButtonId } from '../screens/button-id.js';
import { text } from '../screens/parts.js';
import type { Input, Interaction } from './interaction.js';
import { type Delivery, presentBoard, presentRefusal, presentScreen } from './presenter.js';
import { MAX_INTERACTIONS, RateLimiter, WINDOW_MS } from './rate-limiter.js';
import { Responder, type Stage } from './responder.js';

/** Past the store's patience, so that "try again" needs no second request, and well within Discord's deadline. */
const ACKNOWLEDGE_AFTER_MS = 1800;

export type InteractionOutcome = 'answered' | 'refused' | 'repeated' | 'outage' | 'error' | 'undelivered';

export interface Route {
  readonly handler: Handler;
  readonly isPrivate?: boolean;
}

export interface RouterParts {
  readonly command: string;
  readonly registry: Registry;
  readonly service: GameService;
  readonly languages: Languages;
  readonly painter: Painter;
  readonly connection: () => DiscordConnection;
  readonly log: Logger;
  readonly onOutcome?: (outcome: InteractionOutcome, seconds: number) => void;
}

/** Finds an interaction's handler, and sees to it that there is exactly one answer, in time, whatever happens. */
export class Router {
  readonly #parts: RouterParts;
  readonly #rateLimiter: RateLimiter;

  constructor(parts: RouterParts) {
    this.#parts = parts;
    this.#rateLimiter = new RateLimiter(parts.service.now);
  }

  /** `undefined` for a command that is not ours. */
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
    if (!subcommand) return { handler: (context) => refusal(context.t('refusal.unknownCommand')) };
    return { handler: (context) => subcommand.run(context, input.options), isPrivate: subcommand.isPrivate };
  }

  /** Resolves once the answer is out, and never rejects. */
  serve(interaction: Interaction, route: Route, stage: Stage = 'unanswered'): Promise<void> {
    return this.#parts.service.tasks.run(
      `answer interaction ${interaction.id}`,
      this.#serve(interaction, route, stage),
    );
  }

  async #serve(interaction: Interaction, route: Route, stage: Stage): Promise<void> {
    const { service, languages, registry, connection, log, onOutcome } = this.#parts;
    const startedAt = performance.now();
    const context: Context = { interaction, service, languages, registry, t: languages.translator(interaction.locale) };
    const responder = new Responder(connection().api, interaction, stage);

    const deciding = this.#decide(context, route.handler);
    if ((await within(ACKNOWLEDGE_AFTER_MS, deciding)) === TOO_SLOW)
      await responder.acknowledge(route.isPrivate ?? false);
    const { reply, outcome } = await deciding;

    const sent = await this.#present(context, responder, reply);
    if (sent?.ok === false) log.warn(`The answer to interaction ${interaction.id} failed: ${describeFailure(sent)}`);
    onOutcome?.(sent?.ok === false ? 'undelivered' : outcome, (performance.now() - startedAt) / SECOND);
  }

  /** The one place where a handler's exceptions are caught. */
  async #decide(context: Context, handler: Handler): Promise<{ reply: Reply; outcome: InteractionOutcome }> {
    const { interaction, t, service } = context;
    if (!this.#rateLimiter.admits(interaction.userId)) {
      const limit = { most: MAX_INTERACTIONS, seconds: WINDOW_MS / SECOND };
      return { reply: refusal(t('refusal.flood', limit)), outcome: 'refused' };
    }
    try {
      const reply = await handler(context);
      return { reply, outcome: outcomeOf(reply) };
    } catch (error) {
      const isOutage = error instanceof Outage;
      if (isOutage) service.uptime.interrupt();
      this.#parts.log[isOutage ? 'warn' : 'error'](`Interaction ${interaction.id} failed: ${describeError(error)}`);
      const apology = t(isOutage ? 'error.outage' : 'error.bug', { id: interaction.id });
      return { reply: ephemeral([text(apology)]), outcome: isOutage ? 'outage' : 'error' };
    }
  }

  #present(context: Context, responder: Responder, reply: Reply): Promise<Delivery | undefined> {
    if (isRefusal(reply)) return presentRefusal(context, responder, reply);
    return 'change' in reply
      ? presentBoard(context, responder, this.#parts.painter, reply)
      : presentScreen(responder, reply);
  }
}

function outcomeOf(reply: Reply): InteractionOutcome {
  if (isRefusal(reply)) return reply.refused === 'repeated' ? 'repeated' : 'refused';
  return 'isRefusal' in reply ? 'refused' : 'answered';
}

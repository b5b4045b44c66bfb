import { isRefusal } from '../games/refusal.js';
import type { Venue } from '../games/venue.js';
import type { Languages } from '../language/languages.js';
import { describeError, Outage } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { SECOND, TOO_SLOW, within } from '../support/time.js';
import { describeFailure } from './answer.js';
import type { Line } from './boards.js';
import { parseButtonId } from './button-id.js';
import { adminNameOf, type Call, type Handler, type Registry } from './command.js';
import { FloodGate, MOST_INTERACTIONS, WINDOW_MS } from './flood.js';
import type { Painter } from './painter.js';
import { type Delivery, presentBoard, presentRefusal, presentScreen } from './presenter.js';
import { note, objection, type Reply } from './reply.js';
import type { Input, Request } from './request.js';
import { Responder, type Stage } from './responder.js';
import { text } from './screens/parts.js';

/** Past the store's patience, so that "try again" needs no second request, and well within Discord's deadline. */
const ACKNOWLEDGE_AFTER_MS = 1800;

export type Outcome = 'answered' | 'refused' | 'repeated' | 'outage' | 'error' | 'undelivered';

export interface Route {
  readonly handler: Handler;
  readonly isPrivate?: boolean;
}

export interface RouterParts {
  readonly command: string;
  readonly registry: Registry;
  readonly venue: Venue;
  readonly languages: Languages;
  readonly painter: Painter;
  readonly line: () => Line;
  readonly log: Logger;
  readonly onOutcome?: (outcome: Outcome, seconds: number) => void;
}

/** Finds an interaction's handler, and sees to it that there is exactly one answer, in time, whatever happens. */
export class Router {
  readonly #parts: RouterParts;
  readonly #floodGate: FloodGate;

  constructor(parts: RouterParts) {
    this.#parts = parts;
    this.#floodGate = new FloodGate(parts.venue.now);
  }

  /** `undefined` for a command that is not ours. */
  route(input: Input): Route | undefined {
    const { command, registry, languages } = this.#parts;
    if (input.kind === 'button') {
      const id = parseButtonId(input.customId);
      return {
        handler: (call) => (id ? registry.buttons[id.action](call, id) : objection(call.t('refusal.damagedButton'))),
      };
    }
    if (input.kind === 'menu') {
      const isOurs = input.name === languages.translator()(registry.menu.name);
      return isOurs ? { handler: (call) => registry.menu.run(call, input.target) } : undefined;
    }
    if (input.name !== command && input.name !== adminNameOf(command)) return undefined;
    const subcommand = (input.name === command ? registry.play : registry.admin).find(
      ({ name }) => name === input.subcommand,
    );
    if (!subcommand) return { handler: (call) => objection(call.t('refusal.unknownCommand')) };
    return { handler: (call) => subcommand.run(call, input.options), isPrivate: subcommand.isPrivate };
  }

  /** Resolves once the answer is out, and never rejects. */
  serve(request: Request, route: Route, stage: Stage = 'unanswered'): Promise<void> {
    return this.#parts.venue.tasks.run(`answer interaction ${request.id}`, this.#serve(request, route, stage));
  }

  async #serve(request: Request, route: Route, stage: Stage): Promise<void> {
    const { venue, languages, registry, line, log, onOutcome } = this.#parts;
    const startedAt = performance.now();
    const call: Call = { request, venue, languages, registry, t: languages.translator(request.locale) };
    const responder = new Responder(line().api, request, stage);

    const deciding = this.#decide(call, route.handler);
    if ((await within(ACKNOWLEDGE_AFTER_MS, deciding)) === TOO_SLOW)
      await responder.acknowledge(route.isPrivate ?? false);
    const { reply, outcome } = await deciding;

    const sent = await this.#present(call, responder, reply);
    if (sent?.ok === false) log.warn(`The answer to interaction ${request.id} failed: ${describeFailure(sent)}`);
    onOutcome?.(sent?.ok === false ? 'undelivered' : outcome, (performance.now() - startedAt) / SECOND);
  }

  /** The one place where a handler's exceptions are caught. */
  async #decide(call: Call, handler: Handler): Promise<{ reply: Reply; outcome: Outcome }> {
    const { request, t, venue } = call;
    if (!this.#floodGate.admits(request.userId)) {
      const limit = { most: MOST_INTERACTIONS, seconds: WINDOW_MS / SECOND };
      return { reply: objection(t('refusal.flood', limit)), outcome: 'refused' };
    }
    try {
      const reply = await handler(call);
      return { reply, outcome: outcomeOf(reply) };
    } catch (error) {
      const isOutage = error instanceof Outage;
      if (isOutage) venue.uptime.interrupt();
      this.#parts.log[isOutage ? 'warn' : 'error'](`Interaction ${request.id} failed: ${describeError(error)}`);
      const apology = t(isOutage ? 'error.outage' : 'error.bug', { id: request.id });
      return { reply: note([text(apology)]), outcome: isOutage ? 'outage' : 'error' };
    }
  }

  #present(call: Call, responder: Responder, reply: Reply): Promise<Delivery | undefined> {
    if (isRefusal(reply)) return presentRefusal(call, responder, reply);
    return 'change' in reply
      ? presentBoard(call, responder, this.#parts.painter, reply)
      : presentScreen(responder, reply);
  }
}

function outcomeOf(reply: Reply): Outcome {
  if (isRefusal(reply)) return reply.refused === 'repeated' ? 'repeated' : 'refused';
  return 'isRefusal' in reply ? 'refused' : 'answered';
}

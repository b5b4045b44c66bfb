import { setImmediate } from 'node:timers/promises';
import type { BaseInteraction } from 'discord.js';
import type { ResponseState } from '../discord/interactions/responder.js';
import type { Route, Router } from '../discord/interactions/router.js';
import { refusal } from '../discord/reply.js';
import type { Logger } from '../support/errors.js';
import {
  canHandOver,
  deferralOf,
  type HostInteraction,
  HostResponses,
  hostInputOf,
  interactionOf,
  isAnswerable,
  responseStateOf,
} from './host-interaction.js';
import type { KnownCommands } from './known-commands.js';

const CLASH =
  "Your bot's own interactionCreate listener also answers the game's commands or buttons, and Discord takes only one " +
  'answer. Begin that listener with: if (ticTacToe.owns(interaction)) return;';

const APOLOGY: Route = { handler: ({ t, interaction }) => refusal(t('error.bug', { id: interaction.id })) };

/** Tells the game's interactions from the host's, and answers each of the game's once. */
export class Dispatcher {
  readonly #router: Router;
  readonly #commands: KnownCommands;
  readonly #log: Logger;
  readonly #answers = new WeakMap<BaseInteraction, Promise<void>>();
  #hasReportedClash = false;

  constructor(router: Router, commands: KnownCommands, log: Logger) {
    this.#router = router;
    this.#commands = commands;
    this.#log = log;
  }

  owns(interaction: BaseInteraction): boolean {
    const route = this.#routeByName(interaction);
    if (!route || !interaction.isChatInputCommand()) return route !== undefined;
    return this.#commands.isOurs(interaction.commandId) ?? !route.isUnknown;
  }

  /** For a host that hands interactions over. Resolves to whether this one was the game's. */
  async handle(interaction: BaseInteraction): Promise<boolean> {
    const route = await this.#route(interaction);
    if (!route || !isAnswerable(interaction)) return false;
    await (this.#answers.get(interaction) ?? this.answer(interaction, route));
    return true;
  }

  /** For `attach`, where the host's own listeners get the same interaction and may respond to it too. */
  async handleBesideHost(interaction: BaseInteraction): Promise<void> {
    if (!this.#routeByName(interaction) || !isAnswerable(interaction)) return;
    const responses = new HostResponses(interaction);
    // The host's listeners go first, so that a deferral of theirs is filled in instead of being raced.
    await setImmediate();
    const route = await this.#route(interaction);
    if (!route) return;
    responses.tried.then(() => this.#reportClash());
    await responses.settled();
    if (this.#answers.has(interaction) || interaction.replied) return;

    if (!canHandOver(interaction)) return this.answer(interaction, APOLOGY, deferralOf(interaction));
    const wasDeferred = interaction.deferred;
    await this.answer(interaction, route);
    // A deferral that was sent later and still beat our answer would show "thinking…" for good.
    await responses.settled();
    if (interaction.deferred && !wasDeferred) await this.answer(interaction, APOLOGY, deferralOf(interaction));
  }

  hasAnswered(interaction: BaseInteraction): boolean {
    return this.#answers.has(interaction);
  }

  answer(interaction: HostInteraction, route: Route, state: ResponseState = responseStateOf(interaction)) {
    // Nothing waits for this. It keeps the commands that later answers recommend up to date.
    this.#commands.refresh(null);
    const answer = this.#router.serve(interactionOf(interaction), route, state).then(() => {
      // The answer did not go through discord.js, which would otherwise refuse the host a follow-up.
      interaction.replied = true;
    });
    this.#answers.set(interaction, answer);
    return answer;
  }

  /** A command that is found here may still be the host's own, under the same name. */
  #routeByName(interaction: BaseInteraction): Route | undefined {
    const input = hostInputOf(interaction);
    // The game's commands cannot be run without a subcommand.
    if (!input || (input.kind === 'command' && input.subcommand === undefined)) return undefined;
    return this.#router.route(input);
  }

  async #route(interaction: BaseInteraction): Promise<Route | undefined> {
    const route = this.#routeByName(interaction);
    if (!route || !interaction.isChatInputCommand()) return route;
    await this.#commands.lookUp(interaction);
    if (!this.owns(interaction)) return undefined;
    this.#commands.noteUse(interaction);
    return route;
  }

  #reportClash(): void {
    if (!this.#hasReportedClash) this.#log.warn(CLASH);
    this.#hasReportedClash = true;
  }
}

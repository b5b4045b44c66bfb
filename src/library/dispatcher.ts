// Picks the game's interactions out of all that a host's bot receives. A host may have a command of the same name, so
// that takes knowing which of its registered commands are ours.

import { setImmediate } from 'node:timers/promises';
import type { BaseInteraction, ChatInputCommandInteraction } from 'discord.js';
import { type APIApplicationCommand, ApplicationCommandType } from 'discord-api-types/v10';
import type { ResponseState } from '../discord/interactions/responder.js';
import type { Route, Router } from '../discord/interactions/router.js';
import { adminNameOf, type Definition, isOneOf, listCommands } from '../discord/registration.js';
import { refusal } from '../discord/reply.js';
import type { DiscordConnection } from '../discord/rest/api.js';
import type { CommandMentions } from '../language/translator.js';
import { timedCache } from '../support/cache.js';
import { type Logger, messageOf } from '../support/errors.js';
import { DAY, MINUTE, SYSTEM_CLOCK, within } from '../support/time.js';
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

/** A host may deploy its commands at any time, so a list is read again when it is needed and this old. */
const LIST_MAX_AGE_MS = 5 * MINUTE;

/** An answer waits no longer for a list, so that it can still be deferred within Discord's three seconds. */
const LIST_WITHIN_MS = 700;

interface KnownCommandsParts {
  readonly connection: () => DiscordConnection;
  readonly definitions: () => Definition[];
  readonly mentions: CommandMentions;
  readonly log: Logger;
}

/**
 * Knows which of the application's commands are the game's, whoever registered them: globally, or in a server. Texts
 * recommend a command only once it is known to be there.
 */
export class KnownCommands {
  readonly #parts: KnownCommandsParts;
  readonly #isOursById = timedCache<boolean>(SYSTEM_CLOCK, DAY);
  /** The latest read of each server's list, and of the global one. */
  readonly #reads = timedCache<Promise<void>>(SYSTEM_CLOCK, LIST_MAX_AGE_MS);
  readonly #names: string[];
  /** Our commands that some server has. Their ids differ from server to server, so texts only name them. */
  readonly #inServers = new Set<string>();
  #definitions: Definition[] | undefined;

  constructor(parts: KnownCommandsParts) {
    const { command, unregistered } = parts.mentions;
    this.#parts = parts;
    this.#names = [command, adminNameOf(command)];
    for (const name of this.#names) unregistered.add(name);
  }

  /** `undefined` if no list has had this command. */
  isOurs(commandId: string): boolean | undefined {
    return this.#isOursById.get(commandId);
  }

  /** Brings `isOurs` up to date for a command that has one of our names, if Discord tells in time. */
  async lookUp({ commandId, commandGuildId }: ChatInputCommandInteraction): Promise<void> {
    if (!this.isOurs(commandId)) await within(LIST_WITHIN_MS, this.refresh(commandGuildId));
  }

  /** A command of ours that someone has used is registered, even if no list could be read. */
  noteUse({ commandName, commandGuildId }: ChatInputCommandInteraction): void {
    if (commandGuildId) this.#inServers.add(commandName);
    this.#parts.mentions.unregistered.delete(commandName);
  }

  /** Reads a server's list, or the global one, unless that has been done lately. */
  refresh(guildId: string | null): Promise<void> {
    const key = guildId ?? 'global';
    const read = this.#reads.get(key) ?? this.read(guildId);
    this.#reads.set(key, read, { noUpdateTTL: true });
    return read;
  }

  /** Never rejects, because the game can be played without the list. */
  async read(guildId: string | null): Promise<void> {
    try {
      this.learn(await listCommands(this.#parts.connection(), guildId), guildId);
    } catch (error) {
      this.#parts.log.debug(`The list of commands could not be read: ${messageOf(error)}`);
    }
  }

  learn(commands: readonly APIApplicationCommand[], guildId: string | null): void {
    const { ids, unregistered } = this.#parts.mentions;
    this.#definitions ??= this.#parts.definitions();
    for (const name of this.#names) {
      const found = commands.find(
        (command) => command.name === name && command.type === ApplicationCommandType.ChatInput,
      );
      const ourId = found && isOneOf(this.#definitions, found) ? found.id : undefined;
      if (found) this.#isOursById.set(found.id, ourId !== undefined);

      if (guildId === null && ourId) ids.set(name, ourId);
      else if (guildId === null) ids.delete(name);
      else if (ourId) this.#inServers.add(name);

      if (ids.has(name) || this.#inServers.has(name)) unregistered.delete(name);
      else unregistered.add(name);
    }
  }
}

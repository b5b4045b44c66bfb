import type { ChatInputCommandInteraction } from 'discord.js';
import { type APIApplicationCommand, ApplicationCommandType } from 'discord-api-types/v10';
import { adminNameOf, type Definition } from '../discord/definitions.js';
import { isOneOf, listCommands } from '../discord/registration.js';
import type { DiscordConnection } from '../discord/rest/api.js';
import type { CommandMentions } from '../language/translator.js';
import { timedCache } from '../support/cache.js';
import { type Logger, messageOf } from '../support/errors.js';
import { DAY, MINUTE, SYSTEM_CLOCK, within } from '../support/time.js';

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

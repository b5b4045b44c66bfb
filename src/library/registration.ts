// The game's commands share an application with the host's. Discord knows a command only by its name, and the host may
// use our name for a command of its own, so ours are recognised by their subcommands.
import {
  type APIApplicationCommand,
  type APIApplicationCommandOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
} from 'discord-api-types/v10';
import type { Definition } from '../discord/commands/definitions.js';
import type { DiscordConnection } from '../discord/rest/api.js';
import { deleteCommand, isSameCommand, listCommands, writeCommand } from '../discord/rest/application.js';
import type { Logger } from '../support/log.js';

/** The main command and the managers' have had these subcommands in every release. */
const SIGNATURES = [
  { suffix: '', subcommands: ['start', 'move', 'board', 'resign', 'judge', 'stats', 'leaderboard', 'forget', 'help'] },
  { suffix: '-admin', subcommands: ['settings', 'end', 'clear-records'] },
];

function subcommandsOf(command: APIApplicationCommand | Definition): APIApplicationCommandOption[] {
  const options = ('options' in command && command.options) || [];
  return options.filter(({ type }) => type === ApplicationCommandOptionType.Subcommand);
}

const hasSignature = (command: APIApplicationCommand): boolean =>
  SIGNATURES.some(
    ({ suffix, subcommands }) =>
      command.name.endsWith(suffix) &&
      subcommands.every((wanted) => subcommandsOf(command).some(({ name }) => name === wanted)),
  );

const hasSameName = (command: APIApplicationCommand, ours: Definition): boolean =>
  command.name === ours.name && command.type === ours.type;

/** Whether a registered command is one of `definitions`, as any release made it. A host may have left parts out. */
export function isOneOf(definitions: readonly Definition[], command: APIApplicationCommand): boolean {
  const ours = definitions.find((definition) => hasSameName(command, definition));
  if (!ours) return false;
  if (command.type !== ApplicationCommandType.ChatInput || hasSignature(command)) return true;
  const isCopied = (theirs: APIApplicationCommandOption): boolean =>
    subcommandsOf(ours).some(({ name, description }) => name === theirs.name && description === theirs.description);
  return subcommandsOf(command).length > 0 && subcommandsOf(command).every(isCopied);
}

/**
 * Registers the commands whose names the host does not use, and removes ours that have an earlier name. Resolves to
 * the application's global commands.
 */
export async function registerBesideHost(
  { api, applicationId }: DiscordConnection,
  wanted: readonly Definition[],
  log: Logger,
): Promise<APIApplicationCommand[]> {
  let present = await listCommands(api, applicationId);
  // The main command is registered last, so that whoever sees it can count on the others being there.
  for (const ours of wanted.toReversed()) {
    const namesake = present.find((command) => hasSameName(command, ours));
    if (namesake && !isOneOf(wanted, namesake)) {
      log.warn(
        `Your bot has a /${ours.name} of its own, so the game's is not registered. To have both, give the game ` +
          "another name, as in createTicTacToe({ command: 'ttt' }). To keep only yours, attach with { register: false }.",
      );
    } else if (!namesake || !isSameCommand(ours, namesake)) {
      await writeCommand(api, applicationId, ours);
      log.info(`Registered the command ${ours.name}.`);
      // A host registers its commands at login too, and may have taken the next name by now.
      present = await listCommands(api, applicationId);
    }
  }

  const renamed = present.filter((command) => hasSignature(command) && !isOneOf(wanted, command));
  for (const command of renamed) {
    await deleteCommand(api, applicationId, command);
    log.info(`Removed the command ${command.name}, which has another name now.`);
  }
  return present.filter((command) => !renamed.includes(command));
}

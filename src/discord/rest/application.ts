import { isDeepStrictEqual } from 'node:util';
import {
  type APIApplication,
  type APIApplicationCommand,
  ApplicationIntegrationType,
  PermissionFlagsBits,
  RESTJSONErrorCodes,
  Routes,
} from 'discord-api-types/v10';
import { Outage, SetupError } from '../../support/errors.js';
import type { Definition } from '../commands/definitions.js';
import { BOT_PERMISSIONS } from '../interactions/permissions.js';
import type { DiscordApi } from './api.js';
import { type ApiResponse, describeFailure, describeOutage, isTransient } from './response.js';

/** What Discord tells of the application that a bot token belongs to. */
export interface Application {
  readonly id: string;
  readonly name: string;
  readonly publicKey: string;
  /** If set, Discord posts interactions there and sends none over the gateway. */
  readonly endpointUrl: string | null;
  readonly installs: readonly ApplicationIntegrationType[];
}

const { GuildInstall, UserInstall } = ApplicationIntegrationType;

const PERMISSIONS = BOT_PERMISSIONS.reduce((bits, name) => bits | PermissionFlagsBits[name], 0n);

export class RejectedToken extends SetupError {
  constructor() {
    super(
      'Discord rejected DISCORD_TOKEN. It may be incomplete, or have been reset. Get a new one at ' +
        'https://discord.com/developers/applications (your application > Bot > Reset Token).',
    );
  }
}

/** The body of a response that start-up cannot do without. A failure is thrown, with its fix. */
export function bodyOf<Body>(response: ApiResponse<Body>, purpose: string): Body {
  if (response.ok) return response.body;
  if (response.status === 401) throw new RejectedToken();
  if (isTransient(response)) throw new Outage(describeOutage(response), response.retryAfterMs);
  throw new SetupError(
    `Discord refused to ${purpose} (${describeFailure(response)}). If DISCORD_API_URL is set, check it.`,
  );
}

export async function fetchApplication(api: DiscordApi): Promise<Application> {
  const found = bodyOf(await api.asBot<APIApplication>('get', Routes.currentApplication()), 'name the application');
  if (typeof found.id !== 'string') throw new SetupError("DISCORD_API_URL does not lead to Discord's API. Check it.");
  const installs = [GuildInstall, UserInstall].filter((type) => found.integration_types_config?.[type]);
  return {
    id: found.id,
    name: found.name,
    publicKey: found.verify_key,
    endpointUrl: found.interactions_endpoint_url ?? null,
    installs: installs.length > 0 ? installs : [GuildInstall],
  };
}

export function inviteLink(id: string, install: ApplicationIntegrationType): string {
  const scope =
    install === GuildInstall ? `bot%20applications.commands&permissions=${PERMISSIONS}` : 'applications.commands';
  return `https://discord.com/oauth2/authorize?client_id=${id}&scope=${scope}&integration_type=${install}`;
}

/** The application's global commands, or those that it has for one server. */
export async function listCommands(
  api: DiscordApi,
  applicationId: string,
  guildId: string | null = null,
): Promise<APIApplicationCommand[]> {
  const route = guildId
    ? Routes.applicationGuildCommands(applicationId, guildId)
    : Routes.applicationCommands(applicationId);
  const query = new URLSearchParams({ with_localizations: 'true' });
  return bodyOf(await api.asBot<APIApplicationCommand[]>('get', route, { query }), 'list the commands');
}

/** Creates a global command, or replaces the one that has its name. */
export async function writeCommand(
  api: DiscordApi,
  applicationId: string,
  body: Definition,
): Promise<APIApplicationCommand> {
  return bodyOf(
    await api.asBot<APIApplicationCommand>('post', Routes.applicationCommands(applicationId), { body }),
    `register ${body.name}`,
  );
}

export async function deleteCommand(api: DiscordApi, applicationId: string, { id, name }: APIApplicationCommand) {
  const response = await api.asBot('delete', Routes.applicationCommand(applicationId, id));
  // The process of another shard may have been first.
  if (response.ok || response.code !== RESTJSONErrorCodes.UnknownApplicationCommand) bodyOf(response, `remove ${name}`);
}

/**
 * Writes only the commands that differ, one by one, so the application's others stay. Resolves to their names, and to
 * the ids of all by name.
 */
export async function register(
  api: DiscordApi,
  applicationId: string,
  wanted: readonly Definition[],
): Promise<{ changed: string[]; ids: Map<string, string> }> {
  const present = await listCommands(api, applicationId);
  const changed = wanted.filter((ours) => !present.some((theirs) => isSameCommand(ours, theirs)));
  // The main command is registered last, so that whoever sees it can count on the others being there.
  for (const body of changed.toReversed()) present.push(await writeCommand(api, applicationId, body));
  const ours = present.filter(({ name, type }) => wanted.some((body) => body.name === name && body.type === type));
  return { changed: changed.map(({ name }) => name), ids: new Map(ours.map(({ name, id }) => [name, id])) };
}

/** Commands are compared by these fields only, since Discord adds others, such as ids, and leaves out empty ones. */
const OUR_FIELDS = new Set([
  ...['type', 'name', 'name_localizations', 'description', 'description_localizations', 'options', 'required'],
  ...['choices', 'value', 'min_value', 'max_value', 'max_length', 'channel_types'],
  ...['default_member_permissions', 'contexts', 'integration_types'],
]);

export const isSameCommand = (ours: Definition, theirs: APIApplicationCommand): boolean =>
  isDeepStrictEqual(ourFieldsOf(ours), ourFieldsOf(theirs));

function ourFieldsOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(ourFieldsOf);
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).filter(([key, field]) => OUR_FIELDS.has(key) && !isEmpty(field));
  return Object.fromEntries(fields.map(([key, field]) => [key, Array.isArray(field) ? ourFieldsOf(field) : field]));
}

const isEmpty = (value: unknown): boolean =>
  value !== 0 && (!value || (typeof value === 'object' && Object.keys(value).length === 0));

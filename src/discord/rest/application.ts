// The Discord application that a bot token belongs to.

import { type APIApplication, ApplicationIntegrationType, PermissionFlagsBits, Routes } from 'discord-api-types/v10';
import { Outage, SetupError } from '../../support/errors.js';
import { BOT_PERMISSIONS } from '../interactions/interaction.js';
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
  readonly privacyPolicyUrl: string | undefined;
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
    privacyPolicyUrl: found.privacy_policy_url || undefined,
  };
}

export function inviteLink(id: string, install: ApplicationIntegrationType): string {
  const scope =
    install === GuildInstall ? `bot%20applications.commands&permissions=${PERMISSIONS}` : 'applications.commands';
  return `https://discord.com/oauth2/authorize?client_id=${id}&scope=${scope}&integration_type=${install}`;
}

// Reads an interaction of the host's discord.js, and how the host has responded to it. Only types come from discord.js
// here: the objects are the host's, from whichever copy it has installed.

import type {
  BaseInteraction,
  CommandInteraction,
  CommandInteractionOption,
  MessageComponentInteraction,
  User,
} from 'discord.js';
import { ApplicationCommandOptionType, MessageFlags } from 'discord-api-types/v10';
import {
  type Channel,
  type Incoming,
  type Input,
  isUserInstall,
  type OptionValue,
  type Person,
} from '../discord/interactions/interaction.js';
import type { ResponseState } from '../discord/interactions/responder.js';
import { isOurButton } from '../discord/screens/button.js';

export type HostInteraction = CommandInteraction | MessageComponentInteraction;

export const isInteraction = (value: unknown): value is BaseInteraction =>
  typeof Object(value).isMessageComponent === 'function';

export const isAnswerable = (interaction: BaseInteraction): interaction is HostInteraction =>
  interaction.isCommand() || interaction.isMessageComponent();

export function hostInputOf(interaction: BaseInteraction): Input | undefined {
  if (interaction.isButton())
    return isOurButton(interaction.customId) ? { kind: 'button', customId: interaction.customId } : undefined;
  if (interaction.isUserContextMenuCommand()) {
    return { kind: 'menu', name: interaction.commandName, target: personOf(interaction.targetUser) };
  }
  if (!interaction.isChatInputCommand()) return undefined;
  const subcommand = interaction.options.data.find(({ type }) => type === ApplicationCommandOptionType.Subcommand);
  const given = subcommand?.options?.map((option) => [option.name, valueIn(option)]);
  return {
    kind: 'command',
    name: interaction.commandName,
    subcommand: subcommand?.name,
    options: Object.fromEntries(given ?? []),
  };
}

function valueIn(option: CommandInteractionOption): OptionValue | undefined {
  if (option.type === ApplicationCommandOptionType.Channel) return channelOf(option);
  return option.user ? personOf(option.user) : option.value;
}

/** The channel is as Discord sent it if the client cannot cache it. Older copies of discord.js drop its permissions. */
function channelOf({ value, channel }: CommandInteractionOption): Channel {
  const told: { app_permissions?: string; appPermissions?: { bitfield: bigint } | null } = Object(channel);
  const botPermissions = told.app_permissions ? BigInt(told.app_permissions) : told.appPermissions?.bitfield;
  return { id: String(value), type: channel?.type, botPermissions };
}

const personOf = ({ id, bot }: User): Person => ({ id, isBot: bot });

/** In a server that the client has not cached, `member` is still as Discord sent it. */
function displayNameOf({ member, user }: HostInteraction): string {
  const nickname = member && ('nickname' in member ? member.nickname : member.nick);
  return nickname ?? user.globalName ?? user.username;
}

/** Needs nothing from the client's caches, which are empty without intents. */
export function interactionOf(interaction: HostInteraction): Incoming {
  const message = interaction.isMessageComponent() ? interaction.message : undefined;
  return {
    id: interaction.id,
    token: interaction.token,
    applicationId: interaction.applicationId,
    userId: interaction.user.id,
    displayName: displayNameOf(interaction),
    channelId: interaction.channelId,
    guildId: interaction.guildId,
    messageId: message?.id ?? null,
    locale: interaction.locale,
    channelLocale: interaction.guildLocale ?? interaction.locale,
    permissions: interaction.memberPermissions?.bitfield ?? 0n,
    botPermissions: interaction.appPermissions?.bitfield ?? 0n,
    channelType: interaction.channel?.type,
    context: interaction.context ?? undefined,
    isUserInstall: isUserInstall(interaction.authorizingIntegrationOwners),
    isOnPrivateMessage: message?.flags.has(MessageFlags.Ephemeral) ?? false,
  };
}

/** How the host has deferred the interaction. discord.js sets `ephemeral` on `deferReply`, and not on `deferUpdate`. */
export function deferralOf({ deferred, ephemeral }: HostInteraction): ResponseState {
  if (!deferred) return 'unanswered';
  if (ephemeral === null) return 'updateDeferred';
  return ephemeral ? 'thinkingPrivately' : 'thinking';
}

/** Whether the host has left room for a public board and private refusals. */
export function canHandOver(interaction: HostInteraction): boolean {
  const usable: ResponseState[] = ['unanswered', interaction.isMessageComponent() ? 'updateDeferred' : 'thinking'];
  return !interaction.replied && usable.includes(deferralOf(interaction));
}

/** Throws unless the interaction can be handed over. */
export function responseStateOf(interaction: HostInteraction): ResponseState {
  if (canHandOver(interaction)) return deferralOf(interaction);
  const isClick = interaction.isMessageComponent();
  const state = interaction.replied
    ? 'has been answered already'
    : `was deferred with ${isClick ? 'deferReply' : 'an ephemeral deferReply'}`;
  throw new Error(
    `This interaction ${state}. Hand it over unanswered, or after ${isClick ? 'deferUpdate()' : 'a public deferReply()'}.`,
  );
}

const FIRST_RESPONSES = ['reply', 'deferReply', 'update', 'deferUpdate', 'showModal'];

/**
 * Notices when the host responds to one interaction, and changes nothing about the response. discord.js has no other
 * way to tell, because it sets `replied` and `deferred` only once Discord has confirmed.
 */
export class HostResponses {
  /** Resolves when the host first tries to respond, if it ever does. */
  readonly tried: Promise<void>;
  readonly #requests: unknown[] = [];

  constructor(interaction: HostInteraction) {
    this.tried = new Promise((resolve) => {
      for (const name of FIRST_RESPONSES) {
        const respond: unknown = Reflect.get(interaction, name);
        if (typeof respond !== 'function') continue;
        Reflect.set(interaction, name, async (...options: unknown[]) => {
          resolve();
          const request = respond.apply(interaction, options);
          this.#requests.push(request);
          return await request;
        });
      }
    });
  }

  /** Resolves once Discord has taken or refused all that the host has sent so far. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#requests);
  }
}

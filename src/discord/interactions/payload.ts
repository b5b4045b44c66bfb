import {
  type APIApplicationCommandInteractionDataOption,
  type APIChatInputApplicationCommandInteractionData,
  type APIInteraction,
  type APIInteractionDataResolvedChannel,
  type APIUser,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionType,
  MessageFlags,
} from 'discord-api-types/v10';
import { buttonsIn, isOurButton } from '../screens/button-id.js';
import {
  type Channel,
  type Input,
  type Interaction,
  isUserInstall,
  type OptionValue,
  type Person,
} from './interaction.js';

/** Reads an interaction as the gateway and the HTTP endpoint get it. `undefined` if it is of no use to us. */
export function readPayload(payload: APIInteraction): { interaction: Interaction; input: Input } | undefined {
  if (payload.type !== InteractionType.ApplicationCommand && payload.type !== InteractionType.MessageComponent) {
    return undefined;
  }
  const user = payload.member?.user ?? payload.user;
  const channelId = payload.channel?.id ?? payload.channel_id;
  const input = inputOf(payload);
  if (!user || !channelId || !input) return undefined;
  const interaction: Interaction = {
    id: payload.id,
    token: payload.token,
    applicationId: payload.application_id,
    userId: user.id,
    displayName: payload.member?.nick ?? user.global_name ?? user.username,
    channelId,
    guildId: payload.guild_id ?? null,
    messageId: payload.message?.id ?? null,
    locale: payload.locale,
    channelLocale: payload.guild_locale ?? payload.locale,
    permissions: BigInt(payload.member?.permissions ?? 0),
    botPermissions: BigInt(payload.app_permissions ?? 0),
    channelType: payload.channel?.type,
    context: payload.context,
    isUserInstall: isUserInstall(payload.authorizing_integration_owners),
    isOnPrivateMessage: ((payload.message?.flags ?? 0) & MessageFlags.Ephemeral) !== 0,
  };
  return { interaction, input };
}

function inputOf(payload: APIInteraction): Input | undefined {
  if (payload.type === InteractionType.MessageComponent) {
    const customId = payload.data.custom_id;
    // Another program may share the application, and its buttons are its own affair.
    const isOurs = isOurButton(customId) || buttonsIn(payload.message.components).length > 0;
    return isOurs ? { kind: 'button', customId } : undefined;
  }
  if (payload.type !== InteractionType.ApplicationCommand) return undefined;
  const { data } = payload;
  if (data.type === ApplicationCommandType.ChatInput) return commandOf(data);
  if (data.type !== ApplicationCommandType.User) return undefined;
  const target = personOf(data.resolved.users[data.target_id]);
  return target && { kind: 'menu', name: data.name, target };
}

function commandOf({ name, options, resolved }: APIChatInputApplicationCommandInteractionData): Input {
  const valueIn = (option: APIApplicationCommandInteractionDataOption): OptionValue | undefined => {
    if (option.type === ApplicationCommandOptionType.User) return personOf(resolved?.users?.[option.value]);
    if (option.type === ApplicationCommandOptionType.Channel)
      return channelOf(option.value, resolved?.channels?.[option.value]);
    return 'value' in option ? option.value : undefined;
  };
  const subcommand = options?.find((option) => option.type === ApplicationCommandOptionType.Subcommand);
  const given = subcommand?.options?.map((option) => [option.name, valueIn(option)]) ?? [];
  return { kind: 'command', name, subcommand: subcommand?.name, options: Object.fromEntries(given) };
}

const personOf = (user: APIUser | undefined): Person | undefined => user && { id: user.id, isBot: user.bot === true };

const channelOf = (id: string, resolved: APIInteractionDataResolvedChannel | undefined): Channel => ({
  id,
  type: resolved?.type,
  botPermissions: resolved?.app_permissions ? BigInt(resolved.app_permissions) : undefined,
});

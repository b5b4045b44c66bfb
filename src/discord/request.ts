import {
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  PermissionFlagsBits,
} from 'discord-api-types/v10';
import type { Act } from '../games/act.js';

export interface Person {
  readonly id: string;
  readonly isBot: boolean;
}

export type OptionValue = string | number | boolean | Person;

export type Input =
  | {
      readonly kind: 'command';
      readonly name: string;
      readonly subcommand: string | undefined;
      readonly options: Readonly<Record<string, OptionValue | undefined>>;
    }
  | { readonly kind: 'menu'; readonly name: string; readonly target: Person }
  | { readonly kind: 'button'; readonly customId: string };

/** All that a handler knows of an interaction, whichever transport brought it. */
export interface Request extends Act {
  /** Also the id of the bot's own user. */
  readonly applicationId: string;
  /** The language of the person's own Discord. */
  readonly locale: string;
  /** The person's permissions in this channel of a server. */
  readonly permissions: bigint;
  readonly channelType: ChannelType | undefined;
  readonly context: InteractionContextType | undefined;
  /** The bot is here only because a person installed it to their own account. */
  readonly isVisiting: boolean;
  /** The click was on a message that only this person sees. */
  readonly isOnPrivateMessage: boolean;
}

export const isVisiting = (owners: Partial<Record<ApplicationIntegrationType, unknown>> | undefined): boolean =>
  Boolean(owners?.[ApplicationIntegrationType.UserInstall] && !owners[ApplicationIntegrationType.GuildInstall]);

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

const may = ({ permissions }: Request, needed: bigint): boolean =>
  (permissions & needed) === needed || (permissions & PermissionFlagsBits.Administrator) !== 0n;

export const isManager = (request: Request): boolean =>
  request.guildId !== null && may(request, PermissionFlagsBits.ManageGuild);

/** Nobody else can read a DM with the bot. */
export const isAloneWithBot = (request: Request): boolean => request.context === InteractionContextType.BotDM;

/** Discord hides a visiting bot's replies if the person may not post with outside apps there. */
export function isForcedPrivate(request: Request): boolean {
  if (!request.isVisiting || request.guildId === null) return false;
  const { SendMessages, SendMessagesInThreads, UseExternalApps } = PermissionFlagsBits;
  const isThread = THREADS.some((type) => type === request.channelType);
  return !may(request, UseExternalApps | (isThread ? SendMessagesInThreads : SendMessages));
}

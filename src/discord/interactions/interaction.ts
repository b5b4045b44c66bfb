import { ApplicationIntegrationType, type ChannelType, type InteractionContextType } from 'discord-api-types/v10';
import type { Actor } from '../../games/actor.js';

export interface Person {
  readonly id: string;
  readonly isBot: boolean;
}

/** A channel that was chosen in a command's option. */
export interface Channel {
  readonly id: string;
  readonly type: ChannelType | undefined;
  /** The bot's permissions in that channel, if Discord or the host's client tells them. */
  readonly botPermissions: bigint | undefined;
}

export type OptionValue = string | number | boolean | Person | Channel;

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
export interface Interaction extends Actor {
  /** Lets the bot answer the interaction, and edit that answer for 15 minutes. */
  readonly token: string;
  /** This is also the id of the bot's own user. */
  readonly applicationId: string;
  /** What others see the person as: their nickname in this server, or else their own display name. */
  readonly displayName?: string;
  /** The language of the person's own Discord. */
  readonly locale: string;
  /** The person's permissions in this channel of a server. */
  readonly permissions: bigint;
  /** The bot's permissions in this channel, which Discord calls `app_permissions`. */
  readonly botPermissions: bigint;
  readonly channelType: ChannelType | undefined;
  readonly context: InteractionContextType | undefined;
  /** The bot is here only because a person installed it to their own account. */
  readonly isUserInstall: boolean;
  /** The click was on a message that only this person sees. */
  readonly isOnPrivateMessage: boolean;
}

export const isUserInstall = (owners: Partial<Record<ApplicationIntegrationType, unknown>> | undefined): boolean =>
  Boolean(owners?.[ApplicationIntegrationType.UserInstall] && !owners[ApplicationIntegrationType.GuildInstall]);

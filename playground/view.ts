// What the server and the page say to each other.
import type { APIMessageTopLevelComponent, ApplicationCommandOptionType } from 'discord-api-types/v10';

/** All that one member sees with one channel open. */
export interface View {
  readonly now: number;
  /** The server's language in Discord, which public messages are in. */
  readonly serverLocale: string;
  readonly me: Member;
  readonly channel: Channel;
  readonly members: readonly Member[];
  readonly bot: User;
  readonly channels: readonly Channel[];
  readonly messages: readonly Message[];
  readonly commands: readonly Command[];
  /** Everyone's, so that the page can show whom to switch to. */
  readonly pings: readonly Ping[];
}

export interface User {
  readonly id: string;
  readonly name: string;
}

export interface Member extends User {
  readonly isManager: boolean;
  readonly locale: string;
}

export interface Channel {
  readonly id: string;
  readonly name: string;
  readonly kind: 'text' | 'thread' | 'dm';
  readonly parentId?: string;
}

export interface Message {
  readonly id: string;
  readonly sentAt: number;
  readonly content: string;
  readonly components: readonly APIMessageTopLevelComponent[];
  readonly attachments: readonly Attachment[];
  readonly isPrivate: boolean;
  /** The bot has deferred its reply, and is still thinking. */
  readonly isLoading: boolean;
  readonly mentionsMe: boolean;
  /** The command that this message answers. */
  readonly usedCommand?: { readonly by: string; readonly name: string };
  /** The id of the message that this one replies to. */
  readonly replyTo?: string;
}

export interface Attachment {
  readonly name: string;
  readonly size: number;
  readonly isImage: boolean;
  /** The addresses by which a component may refer to the file. */
  readonly references: readonly string[];
  /** Where the page gets it. */
  readonly href: string;
}

export interface Ping {
  readonly memberId: string;
  readonly channelId: string;
  readonly messageId: string;
}

/** A slash command with its subcommand, or an entry of a person's Apps menu, in the member's language. */
export interface Command {
  readonly kind: 'slash' | 'menu';
  /** As registered, such as `tictactoe start`. */
  readonly name: string;
  readonly description: string;
  readonly options: readonly Option[];
  /** Why Discord would not offer the command to this member in this channel. */
  readonly whyHidden?: string;
}

export interface Option {
  readonly name: string;
  readonly description: string;
  readonly type: ApplicationCommandOptionType;
  readonly isRequired: boolean;
  /** All that the option takes, unless it takes any text or number. */
  readonly choices?: readonly Choice[];
  readonly min?: number;
  readonly max?: number;
  readonly maxLength?: number;
}

export interface Choice {
  /** How it is written in a command, such as `ultimate` or `@Bob`. */
  readonly text: string;
  readonly label: string;
  /** For a user or a channel, its id. */
  readonly value: string | number | boolean;
}

export const CLOCK_STEPS = { minute: 60_000, hour: 3_600_000, day: 86_400_000 } as const;

export type Action =
  | { readonly type: 'command'; readonly line: string }
  | { readonly type: 'press'; readonly messageId: string; readonly customId: string }
  | { readonly type: 'language'; readonly of: 'member' | 'server'; readonly locale: string }
  | { readonly type: 'clock'; readonly step: keyof typeof CLOCK_STEPS };

/** Why something was not done, in words for the visitor. */
export interface Refused {
  readonly refusal: string;
}

// As much of test/fake-discord/ as the playground uses.
import type {
  APIAllowedMentions,
  APIApplicationCommand,
  APIInteraction,
  APIMessageTopLevelComponent,
  ChannelType,
} from 'discord-api-types/v10';

export interface FakeUser {
  readonly id: string;
  readonly username: string;
  readonly isManager?: boolean;
  locale?: string;
}

export interface FakeChannel {
  readonly id: string;
  readonly type: ChannelType;
  readonly name?: string;
  readonly parent_id?: string;
  /** The fake keeps a server's language on each of its channels. */
  locale?: string;
}

export interface FakeAttachment {
  readonly id: string;
  readonly filename: string;
  readonly content_type?: string;
  readonly size: number;
  readonly url: string;
  readonly data: Buffer;
}

export interface FakeMessage {
  readonly id: string;
  readonly channel_id: string;
  readonly flags: number;
  readonly content?: string | null;
  readonly components: APIMessageTopLevelComponent[];
  readonly attachments: readonly FakeAttachment[];
  readonly allowed_mentions?: APIAllowedMentions;
  readonly message_reference?: { readonly message_id: string };
}

export interface FakeInteraction {
  readonly payload: APIInteraction;
}

export interface FakePerson {
  readonly user: FakeUser;
  in(channel: FakeChannel): FakePerson;
  /** These two resolve once the bot has handled the interaction, to the message that answered it. */
  type(path: string, options: Record<string, unknown>): Promise<FakeMessage | undefined>;
  pick(name: string, target: FakeUser): Promise<FakeMessage | undefined>;
  click(
    message: FakeMessage,
    button: { custom_id: string },
  ): { readonly answerType?: number; reply(): Promise<FakeMessage | undefined> };
}

export class FakeDiscord {
  static start(options: { now: () => number }): Promise<FakeDiscord>;
  readonly url: string;
  readonly token: string;
  readonly bot: FakeUser;
  readonly violations: string[];
  readonly channels: ReadonlyMap<string, FakeChannel>;
  /** By token. */
  readonly interactions: ReadonlyMap<string, FakeInteraction>;
  readonly commands: { readonly all: readonly APIApplicationCommand[] };
  readonly messages: {
    in(channel: FakeChannel): FakeMessage[];
    latest(message: { id: string }): FakeMessage | undefined;
  };
  readonly api: {
    intercept(interceptor: <Reply>(call: { path: string }, carryOut: () => Reply) => Reply): void;
  };
  receiver: (payload: APIInteraction) => Promise<void>;
  guild(): object;
  channel(guild: object | null, traits?: { name: string }): FakeChannel;
  person(name: string, channel: FakeChannel, traits: { isManager: boolean; locale: string }): FakePerson;
  stop(): void;
}

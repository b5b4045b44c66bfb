import { EventEmitter } from 'node:events';
import {
  type APIInteraction,
  ApplicationCommandType,
  ChannelType,
  InteractionType,
  MessageFlags,
  ApplicationCommandOptionType as OptionType,
} from 'discord-api-types/v10';
import pLimit from 'p-limit';
import { type BotOptions, type RunningBot, startBot } from './bot.js';
import { MovableClock } from './clock.js';
import { readLine } from './command-line.js';
import { commandsFor } from './commands.js';
import {
  type FakeAttachment,
  type FakeChannel,
  FakeDiscord,
  type FakeMessage,
  type FakePerson,
  type FakeUser,
} from './fake-discord.js';
import {
  type Action,
  type Channel,
  CLOCK_STEPS,
  type Member,
  type Message,
  type Ping,
  type Refused,
  type View,
} from './view.js';

const MEMBERS = ['Ann', 'Bob', 'Eve', 'Mia'];
const MANAGER = 'Mia';
const ENGLISH = 'en-US';
const MESSAGES_SHOWN = 100;
const NO_ANSWER = { refusal: 'The application did not respond. The terminal may say why.' };

export interface GuildOptions extends BotOptions {
  /** The time at which the clock begins. */
  readonly startAt?: number;
}

/** A member with a channel open. */
export interface Visitor {
  readonly person: FakePerson;
  readonly channel: FakeChannel;
}

/** What Discord knows of a message from the request that made it, and the fake does not keep. */
interface Origin {
  readonly sentAt: number;
  readonly interaction: APIInteraction | undefined;
  /** Only a new message pings, so later edits do not change this. */
  readonly pinged: readonly string[];
}

/** A server on the fake Discord, with its members and the bot in it. It emits `change` when a view may have changed. */
export class Guild extends EventEmitter {
  readonly discord: FakeDiscord;
  readonly #bot: RunningBot;
  readonly #clock: MovableClock;
  readonly #home: FakeChannel;
  /** Each member's DM with the bot. */
  readonly #dms = new Map<FakePerson, FakeChannel>();
  /** By the message's id. */
  readonly #origins = new Map<string, Origin>();
  /** Actions take turns, because an interaction that was open while the clock moved would miss Discord's deadline. */
  readonly #inTurn = pLimit(1);

  static async start(options: GuildOptions): Promise<Guild> {
    const clock = new MovableClock(options.startAt);
    const discord = await FakeDiscord.start({ now: () => clock.now() });
    return new Guild(discord, await startBot(discord, clock, options), clock, options);
  }

  private constructor(discord: FakeDiscord, bot: RunningBot, clock: MovableClock, { report }: GuildOptions) {
    super();
    this.setMaxListeners(0);
    this.discord = discord;
    this.#bot = bot;
    this.#clock = clock;
    const guild = discord.guild();
    this.#home = discord.channel(guild, { name: 'games' });
    discord.channel(guild, { name: 'lounge' });
    for (const name of MEMBERS) {
      const person = discord.person(name, this.#home, { isManager: name === MANAGER, locale: ENGLISH });
      this.#dms.set(person, discord.channel(null));
    }

    discord.receiver = (payload) => bot.receive(payload);
    discord.api.intercept(({ path }, carryOut) => {
      const reply = carryOut();
      this.#noteNewMessages(path);
      for (const violation of discord.violations.splice(0)) report(`Discord would refuse a request: ${violation}`);
      this.emit('change');
      return reply;
    });
  }

  /** A name or channel that is unknown, as in a tab from an earlier run, stands for the first. */
  visitor(name: string | null, channelId: string | null): Visitor {
    const people = [...this.#dms.keys()];
    const person = people.find(({ user }) => user.username === name) ?? (people[0] as FakePerson);
    const channel = this.#channelsOf(person).find(({ id }) => id === channelId) ?? this.#home;
    return { person, channel };
  }

  view(visitor: Visitor): View {
    const { person, channel } = visitor;
    const { bot, messages, commands } = this.discord;
    const audience = {
      me: memberOf(person.user),
      channel: this.#channelView(channel),
      members: [...this.#dms.keys()].map(({ user }) => memberOf(user)),
      bot: { id: bot.id, name: bot.username },
      channels: this.#channelsOf(person).map((each) => this.#channelView(each)),
    };
    const visible = messages.in(channel).filter((message) => this.#maySee(person, message));
    return {
      ...audience,
      now: this.#clock.now(),
      serverLocale: this.#home.locale ?? ENGLISH,
      messages: visible.slice(-MESSAGES_SHOWN).map((message) => this.#messageView(message, person.user)),
      commands: commandsFor(commands.all, audience),
      pings: this.#pings(),
    };
  }

  attachment({ person }: Visitor, messageId: string, attachmentId: string): FakeAttachment | undefined {
    return this.#messageFor(person, messageId)?.attachments.find(({ id }) => String(id) === attachmentId);
  }

  /** Resolves once the bot has done all that follows from the action. */
  act(visitor: Visitor, action: Action): Promise<Refused | undefined> {
    return this.#inTurn(async () => {
      const refused = await this.#carryOut(visitor, action);
      await this.#bot.idle();
      this.emit('change');
      return refused;
    });
  }

  async close(): Promise<void> {
    await this.#inTurn(() => this.#bot.close());
    this.discord.stop();
  }

  async #carryOut(visitor: Visitor, action: Action): Promise<Refused | undefined> {
    switch (action.type) {
      case 'command':
        return this.#send(visitor, action.line);
      case 'press':
        return this.#press(visitor, action.messageId, action.customId);
      case 'language':
        if (action.of === 'member') visitor.person.user.locale = action.locale;
        else for (const channel of this.discord.channels.values()) channel.locale = action.locale;
        return undefined;
      case 'clock':
        await this.#clock.moveOn(CLOCK_STEPS[action.step], this.#bot);
        return undefined;
    }
  }

  async #send(visitor: Visitor, line: string): Promise<Refused | undefined> {
    const read = readLine(line, this.view(visitor));
    if ('refusal' in read) return read;
    const { command, values, target } = read;
    const person = visitor.person.in(visitor.channel);
    if (target) return (await person.pick(command.name, this.#user(target.id))) ? undefined : NO_ANSWER;

    const options = [...values].map(([{ name, type }, value]) => {
      if (type === OptionType.User) return [name, this.#user(String(value))];
      return [name, type === OptionType.Channel ? this.discord.channels.get(String(value)) : value];
    });
    return (await person.type(command.name, Object.fromEntries(options))) ? undefined : NO_ANSWER;
  }

  async #press({ person, channel }: Visitor, messageId: string, customId: string): Promise<Refused | undefined> {
    const message = this.#messageFor(person, messageId);
    if (message?.channel_id !== channel.id) return { refusal: 'That message is no longer here.' };
    const interaction = person.in(channel).click(message, { custom_id: customId });
    await interaction.reply();
    return interaction.answerType ? undefined : NO_ANSWER;
  }

  /** A request that is made with an interaction's token has that token in its path. */
  #noteNewMessages(path: string): void {
    const { channels, messages, interactions } = this.discord;
    const interaction = interactions.get(path.split('/')[3] ?? '')?.payload;
    for (const message of [...channels.values()].flatMap((channel) => messages.in(channel))) {
      if (this.#origins.has(message.id)) continue;
      const pinged = [...this.#dms.keys()].map(({ user }) => user.id).filter((id) => mentions(message, id));
      this.#origins.set(message.id, { sentAt: this.#clock.now(), interaction, pinged });
    }
  }

  #pings(): Ping[] {
    return [...this.#origins].flatMap(([messageId, { pinged }]) => {
      const message = this.discord.messages.latest({ id: messageId });
      if (!message || isPrivate(message)) return [];
      return pinged.map((memberId) => ({ memberId, channelId: message.channel_id, messageId }));
    });
  }

  #messageView(message: FakeMessage, reader: FakeUser): Message {
    const { sentAt, interaction } = this.#origins.get(message.id) as Origin;
    return {
      id: message.id,
      sentAt,
      content: message.content ?? '',
      components: message.components,
      attachments: message.attachments.map(({ id, filename, content_type, size, url }) => ({
        name: filename,
        size,
        isImage: content_type?.startsWith('image/') ?? false,
        references: [`attachment://${filename}`, url],
        href: `/attachment?${new URLSearchParams({ member: reader.username, message: message.id, id })}`,
      })),
      isPrivate: isPrivate(message),
      isLoading: (message.flags & MessageFlags.Loading) !== 0,
      mentionsMe: mentions(message, reader.id),
      usedCommand: interaction && usedCommandOf(interaction),
      replyTo: message.message_reference?.message_id ?? interaction?.message?.id,
    };
  }

  #channelView({ id, type, name = this.discord.bot.username, parent_id }: FakeChannel): Channel {
    return { id, name, kind: type === ChannelType.DM ? 'dm' : parent_id ? 'thread' : 'text', parentId: parent_id };
  }

  #channelsOf(person: FakePerson): FakeChannel[] {
    const all = [...this.discord.channels.values()];
    return all.filter((channel) => channel.type !== ChannelType.DM || channel === this.#dms.get(person));
  }

  #messageFor(person: FakePerson, id: string): FakeMessage | undefined {
    const message = this.discord.messages.latest({ id });
    return message && this.#maySee(person, message) ? message : undefined;
  }

  #maySee(person: FakePerson, message: FakeMessage): boolean {
    if (!this.#channelsOf(person).some(({ id }) => id === message.channel_id)) return false;
    const interaction = this.#origins.get(message.id)?.interaction;
    return !isPrivate(message) || (interaction !== undefined && userOf(interaction)?.id === person.user.id);
  }

  #user(id: string): FakeUser {
    return [...this.#dms.keys()].find(({ user }) => user.id === id)?.user ?? this.discord.bot;
  }
}

const memberOf = ({ id, username, isManager = false, locale = ENGLISH }: FakeUser): Member => ({
  id,
  name: username,
  isManager,
  locale,
});

const isPrivate = ({ flags }: FakeMessage): boolean => (flags & MessageFlags.Ephemeral) !== 0;

const userOf = ({ member, user }: APIInteraction): FakeUser | undefined => member?.user ?? user;

/** A name in a message counts as a mention only if the message allows it. */
function mentions({ content, components, allowed_mentions: allowed }: FakeMessage, userId: string): boolean {
  const isAllowed = !allowed || allowed.users?.includes(userId) || allowed.parse?.some((kind) => kind === 'users');
  return Boolean(isAllowed) && JSON.stringify([content, components]).includes(`<@${userId}>`);
}

function usedCommandOf(interaction: APIInteraction): Message['usedCommand'] {
  if (interaction.type !== InteractionType.ApplicationCommand) return undefined;
  const { data } = interaction;
  const by = userOf(interaction)?.username ?? '';
  if (data.type !== ApplicationCommandType.ChatInput) return { by, name: data.name };
  const subcommand = data.options?.find(({ type }) => type === OptionType.Subcommand);
  return { by, name: subcommand ? `/${data.name} ${subcommand.name}` : `/${data.name}` };
}

import { botPermissionsIn, EVERYDAY, memberPermissionsIn } from './permissions.js';
import { buttonsOf, gridOf, textOf } from './view.js';

const MANAGE_SERVER = 1n << 5n;
const [COMMAND, COMPONENT] = [2, 3];

export const EVERYONES_PERMISSIONS = String(EVERYDAY);

export const memberOf = (user, channel) => ({
  user,
  nick: user.nick ?? null,
  roles: [],
  joined_at: '2020-01-01T00:00:00.000Z',
  permissions: String(memberPermissionsIn(channel) | (user.isManager ? MANAGE_SERVER : 0n)),
});

/** Someone in a channel. `command` and `click` return the interaction; the others resolve to the answer's message. */
export class Person {
  #discord;

  constructor(discord, user, channel) {
    this.#discord = discord;
    this.user = user;
    this.id = user.id;
    this.mention = `<@${user.id}>`;
    this.channel = channel;
  }

  /** The same person, elsewhere. */
  in(channel) {
    return new Person(this.#discord, this.user, channel);
  }

  /** `type('tictactoe start', { opponent: bob })` */
  type(path, options) {
    return this.command(path, options).reply();
  }

  /** Presses a cell by its index, or a button by its label, on the message as it stands now. */
  press(message, target) {
    return this.click(this.#discord.messages.latest(message), target).reply();
  }

  /** Picks a command from the Apps menu of a person. */
  pick(name, target) {
    const { id } = this.#discord.commands.named(name);
    const data = { id, type: 2, name, target_id: target.id, resolved: this.#resolve([target]) };
    return this.#interact(COMMAND, { data }).reply();
  }

  /** Where the server has a command of its own with this name, the person picks that one. */
  command(path, options = {}) {
    const { commands } = this.#discord;
    const { guild_id } = this.channel;
    const isLocal = commands.byGuild.get(guild_id)?.all.some(({ name }) => name === path.split(' ')[0]);
    const data = (isLocal ? commands.inGuild(guild_id) : commands).dataFor(path, options, (people) =>
      this.#resolve(people),
    );
    return this.#interact(COMMAND, { data: isLocal ? { ...data, guild_id } : data });
  }

  /** Writes an ordinary message that mentions these people, and returns it. */
  say(content, ...mentioned) {
    const { user, channel } = this;
    const { guild_id } = channel;
    const message = {
      id: this.#discord.snowflake(),
      type: 0,
      channel_id: channel.id,
      channel_type: channel.type,
      author: user,
      content: [content, ...mentioned.map(({ id }) => `<@${id}>`)].join(' '),
      mentions: mentioned.map((person) => ({
        ...(person.user ?? person),
        member: guild_id && memberOf(person.user ?? person),
      })),
      ...(guild_id && { guild_id, member: memberOf(user) }),
    };
    this.#discord.gateway.dispatch('MESSAGE_CREATE', message);
    return message;
  }

  /** Clicks on this very copy of a message, however old. The target may also be a `{ custom_id }` of one's own. */
  click(message, target) {
    const labelled = buttonsOf(message).findLast(({ label, disabled }) => label === target && !disabled);
    const button = typeof target === 'object' ? target : (labelled ?? gridOf(message)[target]);
    if (!button) throw new Error(`There is no button ${target} on:\n${textOf(message)}`);
    return this.#interact(COMPONENT, { message, data: { component_type: 2, custom_id: button.custom_id } });
  }

  #resolve(people) {
    const users = people.map((person) => person.user ?? person);
    const byId = (shape) => Object.fromEntries(users.map((user) => [user.id, shape(user)]));
    const members = this.channel.guild_id && byId((user) => ({ ...memberOf(user), user: undefined }));
    return { users: byId((user) => user), members };
  }

  #interact(type, fields) {
    const { user, channel } = this;
    const { guild_id, isVisited, locale = 'en-US' } = channel;
    const inServer = {
      guild_id,
      guild_locale: locale,
      guild: { id: guild_id, locale },
      member: memberOf(user, channel),
    };
    return this.#discord.interact(channel, {
      type,
      channel,
      channel_id: channel.id,
      locale: user.locale ?? 'en-US',
      app_permissions: String(botPermissionsIn(channel)),
      entitlements: [],
      context: guild_id ? 0 : isVisited ? 2 : 1,
      authorizing_integration_owners: isVisited ? { 1: user.id } : { 0: guild_id ?? '0' },
      ...(guild_id ? inServer : { user }),
      ...fields,
    });
  }
}

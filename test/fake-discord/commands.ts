import { UNKNOWN_COMMAND } from './errors.js';
import { commandFaults } from './limits.js';
import { botPermissionsIn } from './permissions.js';

const [USER_OPTION, CHANNEL_OPTION] = [6, 7];

const rewritten = (value, keep) => JSON.parse(JSON.stringify(value, (key, v) => (keep(key, v) ? v : undefined)));

/** Discord tells the bot's permissions in a chosen channel, unless the test has given it `hasUntoldPermissions`. */
function resolvedChannel(channel) {
  const { id, type, name, guild_id, hasUntoldPermissions } = channel;
  const app_permissions = hasUntoldPermissions ? undefined : String(botPermissionsIn(channel));
  return [id, { id, type, name, guild_id, permissions: '0', app_permissions }];
}

/** The application's registered commands. */
export class Commands {
  all = [];
  /** The commands that single servers have, by the server's id. */
  byGuild = new Map();
  /** How many requests have changed them. */
  writes = 0;
  #discord;

  constructor(discord) {
    this.#discord = discord;
  }

  route(method, query, body) {
    if (method === 'GET') {
      return query.has('with_localizations') ? this.all : rewritten(this.all, (key) => !key.endsWith('_localizations'));
    }
    const given = [body].flat().map((command) => this.#accept(command));
    this.all = method === 'PUT' ? given : [...this.all.filter(({ name }) => name !== body.name), ...given];
    this.writes++;
    this.#discord.emit('registered');
    return method === 'PUT' ? given : given[0];
  }

  inGuild(guildId) {
    if (!this.byGuild.has(guildId)) this.byGuild.set(guildId, new Commands(this.#discord));
    return this.byGuild.get(guildId);
  }

  delete(id) {
    if (!this.all.some((command) => command.id === id)) throw UNKNOWN_COMMAND;
    this.all = this.all.filter((command) => command.id !== id);
    this.writes++;
    this.#discord.emit('registered');
  }

  /** What a person's client sends for `/name subcommand`, with these options filled in. */
  dataFor(path, values, resolve) {
    const [name, subcommand] = path.split(' ');
    const command = this.named(name);
    const node = subcommand ? command.options.find((option) => option.name === subcommand) : command;
    const [users, channels] = [[], []];
    const options = Object.entries(values).map(([key, value]) => {
      const option = node.options.find((candidate) => candidate.name === key);
      const isOffered = option && (option.choices?.some((choice) => choice.value === value) ?? true);
      if (!isOffered) throw new Error(`/${path} does not offer ${key}:${value}`);
      if (option.type === USER_OPTION) users.push(value);
      if (option.type === CHANNEL_OPTION) channels.push(value);
      return { type: option.type, name: key, value: value.id ?? value };
    });
    return {
      id: command.id,
      type: 1,
      name,
      options: subcommand ? [{ type: node.type, name: subcommand, options }] : options,
      ...(users.length > 0 && { resolved: resolve(users) }),
      ...(channels.length > 0 && { resolved: { channels: Object.fromEntries(channels.map(resolvedChannel)) } }),
    };
  }

  named(name) {
    const command = this.all.find((candidate) => candidate.name === name);
    if (!command) throw new Error(`${name} is not registered`);
    return command;
  }

  #accept(given) {
    const { bot, installs } = this.#discord;
    const defaults = { type: 1, description: '', default_member_permissions: null, integration_types: installs };
    // A command that is written again keeps its id.
    const id = this.all.find(({ name }) => name === given.name)?.id ?? this.#discord.snowflake();
    const command = { ...defaults, id, application_id: bot.id, nsfw: false, ...given };
    this.#discord.enforce(commandFaults(command));
    if (!command.integration_types.every((type) => installs.includes(type))) {
      this.#discord.enforce(['a command has only the integration types that the application has enabled']);
    }
    // Discord leaves out what is false or empty in options.
    const options = rewritten(command.options ?? [], (key, v) => key === '' || (v !== false && v?.length !== 0));
    return { ...command, options: options.length > 0 ? options : undefined };
  }
}

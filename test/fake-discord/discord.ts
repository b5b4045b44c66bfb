import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Api } from './api.js';
import { Commands } from './commands.js';
import { Endpoints } from './endpoints.js';
import { INVALID_BODY } from './errors.js';
import { Gateway } from './gateway.js';
import { Interaction } from './interaction.js';
import { Messages } from './messages.js';
import { EVERYONES_PERMISSIONS, memberOf, Person } from './person.js';

const DISCORD_EPOCH = 1_420_070_400_000;

/** Every interaction token starts so, which lets a test look for leaks. */
export const TOKEN_PREFIX = 'aW50ZXJhY3Rpb246';

/** A Discord on loopback, built from its documentation. Payloads that it would refuse are listed in `violations`. */
export class FakeDiscord extends EventEmitter {
  violations = [];
  guilds = [];
  channels = new Map();
  /** The channel messages that were posted with a nonce, by that nonce. */
  nonces = new Map();
  /** By token. */
  interactions = new Map();
  /** 0: the application can be installed to servers; 1: to users. */
  installs = [0, 1];
  roundTripMs = 0;
  /** Takes interactions in place of the gateway, and resolves when it has done all that they caused. */
  receiver = undefined;
  api = new Api(this);
  gateway = new Gateway(this);
  endpoints = new Endpoints();
  commands = new Commands(this);
  messages = new Messages(this);
  #lastId = 0n;

  /** Without `isStrict` messages go unchecked, so that a benchmark measures the bot and not us. */
  static async start({ port, isStrict = true, now = Date.now } = {}) {
    const discord = Object.assign(new FakeDiscord(), { isStrict, now }).setMaxListeners(0);
    discord.bot = discord.user('TicTacToe', { bot: true });
    discord.token = `${Buffer.from(discord.bot.id).toString('base64url')}.G00000.${'fake'.repeat(9)}00`;
    await discord.api.listen(port);
    return discord;
  }

  get url() {
    return `http://127.0.0.1:${this.api.port}/api`;
  }

  stop() {
    this.gateway.cut();
    this.api.server.close();
    this.api.server.closeAllConnections();
  }

  application() {
    return {
      id: this.bot.id,
      name: this.bot.username,
      privacy_policy_url: this.privacyPolicyUrl,
      verify_key: this.endpoints.publicKey,
      interactions_endpoint_url: this.endpoints.urls[0] ?? null,
      integration_types_config: Object.fromEntries(this.installs.map((type) => [type, {}])),
    };
  }

  snowflake() {
    const byTime = BigInt(this.now() - DISCORD_EPOCH) << 22n;
    this.#lastId = byTime > this.#lastId ? byTime : this.#lastId + 1n;
    return String(this.#lastId);
  }

  /** Traits: `isManager`, `locale`, `bot`. */
  user(username, traits = {}) {
    return { id: this.snowflake(), username, global_name: username, discriminator: '0', avatar: null, ...traits };
  }

  /** Servers fall to the shards in turn. */
  guild() {
    const id = String(BigInt(1e11 + this.guilds.length) << 22n);
    const roles = [{ id, name: '@everyone', permissions: EVERYONES_PERMISSIONS, colors: {} }];
    this.guilds.push({ id, name: 'Server', owner_id: '1', roles, channels: [], members: [memberOf(this.bot)] });
    return this.guilds.at(-1);
  }

  /**
   * A server's channel, or without one a DM. Traits, which may change later: `type`, `locale`, `isVisited` (the bot is
   * there only as a user-installed app), `forcesPrivate`, `isHidden` (from the bot), `isArchived`, `isLocked`,
   * `isDeleted`, `isChatClosed` (a voice channel that the bot may not connect to), and `denied` and `deniedToMembers` (names from permissions.ts that the bot or the members lack).
   */
  channel(guild, traits = {}) {
    const place = guild ? { type: 0, guild_id: guild.id, name: 'games', permission_overwrites: [] } : { type: 1 };
    const channel = { id: this.snowflake(), ...place, ...traits };
    guild?.channels.push(channel);
    this.channels.set(channel.id, channel);
    return channel;
  }

  person(name, channel, traits) {
    return new Person(this, this.user(name, traits), channel);
  }

  /** A new channel with new people in it, of whom Mia manages the server. `guild: null` makes it a DM. */
  table({ guild = this.guilds[0] ?? this.guild(), ...traits } = {}) {
    const channel = this.channel(guild, traits);
    const [ann, bob, eve, dan] = ['ann', 'bob', 'eve', 'dan'].map((name) => this.person(name, channel));
    return { guild, channel, ann, bob, eve, dan, mia: this.person('mia', channel, { isManager: true }) };
  }

  interact(channel, fields) {
    const id = this.snowflake();
    const token = `${TOKEN_PREFIX}${id}${'t'.repeat(170)}`;
    const interaction = new Interaction(this, channel, { id, token, application_id: this.bot.id, ...fields });
    this.interactions.set(token, interaction);
    this.deliver(interaction);
    return interaction;
  }

  /** Hands an interaction to the bot. Call it again to deliver it twice. */
  async deliver(interaction) {
    const { payload } = interaction;
    if (this.receiver) {
      interaction.handled = Promise.all([interaction.handled, this.receiver(structuredClone(payload))]);
      return interaction.handled;
    }
    await this.travel();
    return this.endpoints.urls[0] ? this.endpoints.post(payload) : this.gateway.dispatch('INTERACTION_CREATE', payload);
  }

  /** One way over the network. */
  travel() {
    return this.roundTripMs > 0 ? sleep(this.roundTripMs / 2) : undefined;
  }

  enforce(brokenRules) {
    this.violations.push(...brokenRules.map((rule) => `not so: ${rule}`));
    if (brokenRules.length > 0) throw INVALID_BODY;
  }

  /** Asks `find` now and at each `event`. Resolves to what it finds, or to `undefined` after `timeoutMs`. */
  until(event, find, timeoutMs) {
    return new Promise((resolve) => {
      const finish = (found) => {
        clearTimeout(timer);
        this.off(event, look);
        resolve(found);
      };
      const look = () => {
        const found = find();
        if (found) finish(found);
      };
      const timer = timeoutMs === undefined ? undefined : setTimeout(finish, timeoutMs);
      this.on(event, look);
      look();
    });
  }
}

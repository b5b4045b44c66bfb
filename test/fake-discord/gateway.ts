import { WebSocketServer } from 'ws';

const [DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK] = [0, 1, 2, 6, 9, 10, 11];
const GUILDS_INTENT = 1;

export const shardOf = (guildId, count) => (guildId ? Number((BigInt(guildId) >> 22n) % BigInt(count)) : 0);

/** Discord's gateway. The fake emits `connected` whenever a shard has logged in or resumed. */
export class Gateway {
  /** The payload of every login. */
  identifies = [];
  resumes = 0;
  /** The time of every attempt to connect. The fake emits `knocked` for each. */
  knocks = [];
  /** While set, attempts to connect get a 503. */
  isDown = false;
  advisedShards = 1;
  allowance = { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 16 };
  #discord;
  #server;
  #sessions = new Map();

  constructor(discord) {
    this.#discord = discord;
    this.#server = new WebSocketServer({
      server: discord.api.server,
      verifyClient: (_, answer) => this.#admit(answer),
    });
    this.#server.on('connection', (socket) => this.#greet(socket));
  }

  get url() {
    return `ws://127.0.0.1:${this.#discord.api.port}`;
  }

  information() {
    return { url: this.url, shards: this.advisedShards, session_start_limit: this.allowance };
  }

  /** Sends an event to the shard that has its server. One that is cut off gets it when it resumes. */
  dispatch(event, data) {
    const count = this.identifies.at(-1)?.shard[1] ?? 1;
    const session = this.#sessions.get(shardOf(data.guild_id, count));
    if (session) this.#send(session, event, data);
  }

  /** Drops every connection with no goodbye. */
  cut() {
    for (const socket of this.#server.clients) socket.terminate();
  }

  closeWith(code) {
    for (const socket of this.#server.clients) socket.close(code);
  }

  /** Makes the next attempts to resume fail. */
  forgetSessions() {
    this.#sessions.clear();
  }

  #admit(answer) {
    this.knocks.push(Date.now());
    answer(!this.isDown, 503);
    this.#discord.emit('knocked');
  }

  #greet(socket) {
    const reply = (frame) => socket.send(JSON.stringify(frame));
    socket.on('error', () => socket.terminate());
    socket.on('message', (raw) => {
      const { op, d } = JSON.parse(raw);
      if (op === HEARTBEAT) reply({ op: HEARTBEAT_ACK });
      if (op === IDENTIFY) this.#identify(socket, { shard: [0, 1], ...d });
      if (op === RESUME && !this.#resume(socket, d)) reply({ op: INVALID_SESSION, d: false });
    });
    reply({ op: HELLO, d: { heartbeat_interval: 41_250 } });
  }

  #identify(socket, login) {
    const { bot, token } = this.#discord;
    if (login.token.replace(/^Bot /, '') !== token) return socket.close(4004);
    this.identifies.push(login);
    this.allowance.remaining--;
    const [shardId, count] = login.shard;
    const session = { id: this.#discord.snowflake(), socket, sequence: 0, missed: [] };
    const guilds = this.#discord.guilds.filter(({ id }) => shardOf(id, count) === shardId);
    this.#sessions.set(shardId, session);
    this.#send(session, 'READY', {
      user: bot,
      application: { id: bot.id, flags: 0 },
      shard: login.shard,
      session_id: session.id,
      resume_gateway_url: this.url,
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
    });
    if (login.intents & GUILDS_INTENT) for (const guild of guilds) this.#send(session, 'GUILD_CREATE', guild);
    this.#discord.emit('connected');
  }

  #resume(socket, { session_id }) {
    const session = [...this.#sessions.values()].find(({ id }) => id === session_id);
    if (!session) return false;
    this.resumes++;
    session.socket = socket;
    for (const frame of session.missed.splice(0)) socket.send(frame);
    this.#send(session, 'RESUMED', {});
    this.#discord.emit('connected');
    return true;
  }

  #send(session, t, d) {
    const frame = JSON.stringify({ op: DISPATCH, s: ++session.sequence, t, d });
    if (session.socket.readyState === session.socket.OPEN) session.socket.send(frame);
    else session.missed.push(frame);
  }
}

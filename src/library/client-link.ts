// The host's discord.js client, through which the game makes its requests and learns whether it is connected.

import type { BaseInteraction, Client, Status } from 'discord.js';
import { DiscordApi, type DiscordConnection } from '../discord/rest/api.js';
import type { Uptime } from '../scheduler/uptime.js';
import { Outage } from '../support/errors.js';

const READY: Status.Ready = 0;

/** Requests go through the client's `rest`, whose options discord.js has made public since 14.12. */
export function requireSupported(client: Client): void {
  if (client.rest?.options?.api) return;
  throw new TypeError(
    'tictactoe-bot needs discord.js 14.12 or later, and this Client is from an earlier release. Run: npm install discord.js@14',
  );
}

/** Wraps a host's discord.js client, to make requests through it and to follow its shards. */
export class HostClient implements DiscordConnection {
  readonly client: Client;
  readonly api: DiscordApi;
  privacyPolicyUrl: string | undefined;
  readonly #uptime: Uptime;
  readonly #connected = new Set<number>();

  constructor(client: Client, uptime: Uptime) {
    this.client = client;
    this.api = new DiscordApi(client.rest, { token: () => client.token });
    this.#uptime = uptime;
  }

  get applicationId(): string {
    return this.client.application?.id ?? '';
  }

  /** Unlike `isReady()`, this also holds for a client that got in after a failed login. */
  get isLoggedIn(): boolean {
    return this.client.ws.status === READY && this.client.token !== null;
  }

  /** Tells the uptime which shards are up. Unlike events, polling works the same in every release of discord.js. */
  watch(): void {
    for (const { id, status } of this.client.ws.shards.values()) {
      const isUp = status === READY && this.isLoggedIn;
      if (isUp && !this.#connected.has(id)) this.#uptime.connected(id, this.client.options.shardCount ?? 1);
      if (isUp) this.#connected.add(id);
      else if (this.#connected.delete(id)) this.#uptime.disconnected(id);
    }
  }

  /** Stops the clocks of the games on this client's shards. */
  leave(): void {
    for (const id of this.#connected) this.#uptime.disconnected(id);
  }
}

/** Marks our listener on a client, whichever instance or copy of this package put it there. */
const OURS = Symbol.for('tictactoe-bot.listener');

/** The one client that an instance works through. A host may throw its client away and bring a new one. */
export class ClientLink {
  readonly #uptime: Uptime;
  readonly #listener: (interaction: BaseInteraction) => void;
  #host: HostClient | undefined;

  constructor(uptime: Uptime, listener: (interaction: BaseInteraction) => void) {
    this.#uptime = uptime;
    this.#listener = Object.assign(listener, { [OURS]: true });
  }

  get host(): HostClient | undefined {
    return this.#host;
  }

  connection(): HostClient {
    if (!this.#host) throw new Outage('There is no discord.js client yet.');
    return this.#host;
  }

  use(client: Client): void {
    const earlier = this.#host;
    if (earlier?.client === client) return;
    requireSupported(client);
    if (earlier?.client.isReady()) {
      throw new Error('This instance serves another client. Destroy that first, or give each bot its own instance.');
    }
    this.stopListening();
    earlier?.leave();
    earlier?.api.close();
    this.#host = new HostClient(client, this.#uptime);
    this.#host.watch();
  }

  listenTo(client: Client): void {
    if (client.listeners('interactionCreate').some((listener) => listener !== this.#listener && OURS in listener)) {
      throw new Error('This client has another instance attached, and both would claim every button. Close it first.');
    }
    this.use(client);
    this.stopListening();
    // Being first lets the listener see how the host's own listeners respond.
    client.prependListener('interactionCreate', this.#listener);
  }

  stopListening(): void {
    this.#host?.client.off('interactionCreate', this.#listener);
  }
}

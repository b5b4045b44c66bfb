import type { Client, Status } from 'discord.js';
import type { Uptime } from '../../scheduler/uptime.js';
import type { DiscordConnection } from '../rest/api.js';
import { DiscordApi } from '../rest/api.js';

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
  readonly #uptime: Uptime;
  readonly #connected = new Set<number>();

  constructor(client: Client, uptime: Uptime) {
    this.client = client;
    this.api = new DiscordApi(client.rest);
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

import type { BaseInteraction, Client } from 'discord.js';
import { HostClient, requireSupported } from '../discord/transports/host-client.js';
import type { Uptime } from '../scheduler/uptime.js';
import { Outage } from '../support/errors.js';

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

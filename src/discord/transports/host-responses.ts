import type { HostInteraction } from './host-interaction.js';

const FIRST_RESPONSES = ['reply', 'deferReply', 'update', 'deferUpdate', 'showModal'];

/**
 * Notices when the host responds to one interaction, and changes nothing about the response. discord.js has no other
 * way to tell, because it sets `replied` and `deferred` only once Discord has confirmed.
 */
export class HostResponses {
  /** Resolves when the host first tries to respond, if it ever does. */
  readonly tried: Promise<void>;
  readonly #requests: unknown[] = [];

  constructor(interaction: HostInteraction) {
    this.tried = new Promise((resolve) => {
      for (const name of FIRST_RESPONSES) {
        const respond: unknown = Reflect.get(interaction, name);
        if (typeof respond !== 'function') continue;
        Reflect.set(interaction, name, async (...options: unknown[]) => {
          resolve();
          const request = respond.apply(interaction, options);
          this.#requests.push(request);
          return await request;
        });
      }
    });
  }

  /** Resolves once Discord has taken or refused all that the host has sent so far. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#requests);
  }
}

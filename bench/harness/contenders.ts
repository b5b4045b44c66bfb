// The bots that can be measured: the built program, and the two in bench/rivals/.

import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { memberOf } from '../../test/fake-discord/person.js';
import { BIN, ROOT } from '../../test/support/process.js';

const RIVALS = join(ROOT, 'bench', 'rivals');

export interface Contender {
  /** The arguments of `node` that start it. */
  readonly args: readonly string[];
  /** Gets the fake Discord ready for it. */
  readonly prepare?: (discord) => void;
  /** Whether a new board takes the person's click yet. Without this, it does from the start. */
  readonly awaitsClick?: (message, person) => boolean;
}

export const OURS: Contender = { args: [BIN, 'start'] };

/** A discord.js bot that only answers each click with a board. */
export const ECHO: Contender = { args: [join(RIVALS, 'echo.cjs')] };

/** The package `discord-tictactoe`. */
export const PEER: Contender = {
  args: [join(RIVALS, 'peer.cjs')],
  prepare(discord) {
    // It looks up whoever starts a game.
    discord.api.intercept(({ path }) => {
      const id = /^\/guilds\/\d+\/members\/(\d+)$/.exec(path)?.[1];
      return id && { status: 200, body: memberOf(discord.user('player', { id })) };
    });
  },
  // It draws lots for the first move, and mentions the person once the turn is theirs.
  awaitsClick: (message, person) => message.content.includes(person.mention),
};

/** Must be called before `ECHO` or `PEER` is started. */
export function installRivals(): void {
  try {
    execSync('npm ls', { cwd: RIVALS, stdio: 'ignore' });
  } catch {
    console.error('Installing the rivals in bench/rivals.');
    execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: RIVALS, stdio: ['ignore', 'ignore', 'inherit'] });
  }
}

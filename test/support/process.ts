import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = fileURLToPath(new URL('../../bin/tictactoe-bot.cjs', import.meta.url));

/** A child sees none of the settings that the person who runs the tests may have. */
const { PATH, HOME, SystemRoot, DISCORD_API_URL = 'http://127.0.0.1:9/api' } = process.env;

/** A child process whose output can be waited for. */
export class Process extends EventEmitter {
  output = '';
  isAlive = true;

  constructor(args, { command = process.execPath, cwd, env }) {
    super();
    this.child = spawn(command, args, { cwd, env: { PATH, HOME, SystemRoot, DISCORD_API_URL, ...env } });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        this.output += text;
        this.emit('change');
      });
    }
    /** Resolves to the exit code, or to the signal that killed it. */
    this.exited = once(this.child, 'close').then(([code, signal]) => {
      this.isAlive = false;
      this.emit('change');
      return code ?? signal;
    });
  }

  /** Resolves once the output matches, and rejects if the process ends first. */
  async prints(pattern) {
    while (!this.output.match(pattern)) {
      if (!this.isAlive) throw new Error(`The process ended without printing ${pattern}:\n${this.output}`);
      await once(this, 'change');
    }
    return this.output.match(pattern);
  }

  stop(signal = 'SIGKILL') {
    this.child.kill(signal);
    return this.exited;
  }
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

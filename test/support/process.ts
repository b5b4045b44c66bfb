import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = fileURLToPath(new URL('../../bin/tictactoe-bot.cjs', import.meta.url));
export const TSC = fileURLToPath(new URL('../../node_modules/typescript-native/bin/tsc', import.meta.url));

/** A child sees none of the settings that the person who runs the tests may have. */
const { PATH, HOME, SystemRoot, DISCORD_API_URL = 'http://127.0.0.1:9/api' } = process.env;

/** The output of something that runs alongside a test, which can be waited for. */
export class Output extends EventEmitter {
  output = '';
  isAlive = true;

  write(text) {
    this.output += text;
    this.emit('change');
  }

  end() {
    this.isAlive = false;
    this.emit('change');
  }

  /** Resolves once the output matches, and rejects if it ends first. */
  async prints(pattern) {
    while (!this.output.match(pattern)) {
      if (!this.isAlive) throw new Error(`The program ended without printing ${pattern}:\n${this.output}`);
      await once(this, 'change');
    }
    return this.output.match(pattern);
  }
}

/** A child process whose output can be waited for. */
export class Process extends Output {
  constructor(args, { command = process.execPath, cwd, env }) {
    super();
    this.child = spawn(command, args, { cwd, env: { PATH, HOME, SystemRoot, DISCORD_API_URL, ...env } });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => this.write(text));
    }
    /** Resolves to the exit code, or to the signal that killed it. */
    this.exited = once(this.child, 'close').then(([code, signal]) => {
      this.end();
      return code ?? signal;
    });
  }

  stop(signal = 'SIGKILL') {
    this.child.kill(signal);
    return this.exited;
  }
}

/** These lie below the ports that the system hands out for port 0, so no fake Discord can take one by chance. */
const [FIRST_PORT, PORT_COUNT] = [10_000, 20_000];

/** Each process counts on from a place of its own, so that tests that run at the same time get different ports. */
let portIndex = process.pid * 101;

/** A port on loopback for a server that will be started later. */
export async function freePort() {
  for (;;) {
    const port = FIRST_PORT + (portIndex++ % PORT_COUNT);
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
      await once(server.close(), 'close');
      return port;
    } catch (error) {
      if (error.code !== 'EADDRINUSE' && error.code !== 'EACCES') throw error;
    }
  }
}

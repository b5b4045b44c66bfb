// A testbed is the tests' fake Discord in this process, and a folder in which a bot runs as a process of its own.

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { openDatabase } from '../../src/store/open.js';
import { type SqlStore, storeOn } from '../../src/store/store.js';
import { FakeDiscord } from '../../test/fake-discord/discord.js';
import { Process, ROOT } from '../../test/support/process.js';
import { type Contender, OURS } from './contenders.js';

const PROBE = join(ROOT, 'bench', 'harness', 'probe.cjs');

/** The system's temporary folder may be in memory, where a commit would cost too little. */
const SCRATCH = join(ROOT, 'node_modules', '.cache', `bench-${process.pid}`);
mkdirSync(SCRATCH, { recursive: true });
process.once('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

/** A process that has loaded probe.cjs. */
export class Bot extends Process {
  #questions = 0;

  /** The CPU time of all its threads so far, and its resident memory now and at its peak. */
  async usage(): Promise<{ cpuMs: number; rssMb: number; peakMb: number }> {
    this.child.stdin.write(`${++this.#questions}\n`);
    const [, json] = await this.prints(new RegExp(`usage ${this.#questions} (.*)\n`));
    return JSON.parse(json);
  }
}

export class Testbed {
  readonly discord;
  readonly contender: Contender;
  readonly folder = mkdtempSync(join(SCRATCH, 'bot-'));
  readonly bots: Bot[] = [];
  /** The bot's `DATABASE_URL`. */
  database = join(this.folder, 'games.db');

  constructor(discord, contender: Contender) {
    this.discord = discord;
    this.contender = contender;
  }

  /** Starts a bot, and resolves once it takes interactions. */
  async launch(env: Record<string, string> = {}): Promise<Bot> {
    const { token, url } = this.discord;
    const bot = new Bot(['--require', PROBE, ...this.contender.args], {
      cwd: this.folder,
      // No game is to run out of time while it waits to be measured.
      env: { TURN_SECONDS: '3600', DATABASE_URL: this.database, ...env, DISCORD_TOKEN: token, DISCORD_API_URL: url },
    });
    this.bots.push(bot);
    await bot.prints(/Connected to Discord|Serving \/interactions/);
    return bot;
  }

  /** Makes new channels, spread over the servers. */
  channels(count: number) {
    const { guilds, gateway } = this.discord;
    return Array.from({ length: count }, (_, index) => {
      const channel = this.discord.channel(guilds[index % guilds.length]);
      // A discord.js `Client` asks to be told of channels, and the peer ignores those that it does not know.
      if (this.contender !== OURS) gateway.dispatch('CHANNEL_CREATE', channel);
      return channel;
    });
  }

  /** Opens the bot's database in this process, to fill it or to look into it. */
  async withStore<T>(work: (store: SqlStore) => Promise<T>): Promise<T> {
    const store = storeOn(await openDatabase(this.database));
    return work(store).finally(() => store.close());
  }

  /** Throws if a bot has ended unasked or has logged a bug, or if the fake Discord did not understand a request. */
  check(): void {
    for (const { isAlive, child, output } of this.bots) {
      if (!isAlive && !child.killed) throw new Error(`The bot died:\n${output.slice(-2000)}`);
      const error = /^\{"level":"error".*/m.exec(output);
      if (error) throw new Error(`The bot logged an error:\n${error[0]}`);
    }
    const [violation] = this.discord.violations;
    if (violation) throw new Error(`The fake Discord refused ${violation}`);
  }
}

interface Setup {
  readonly contender?: Contender;
  readonly servers?: number;
  readonly roundTripMs?: number;
}

export async function withTestbed<T>(setup: Setup, work: (testbed: Testbed) => Promise<T>): Promise<T> {
  const { contender = OURS, servers = 1, roundTripMs = 0 } = setup;
  const discord = Object.assign(await FakeDiscord.start({ isStrict: false }), { roundTripMs });
  const testbed = new Testbed(discord, contender);
  try {
    for (let server = 0; server < servers; server++) discord.guild();
    contender.prepare?.(discord);
    const result = await work(testbed);
    testbed.check();
    return result;
  } finally {
    await Promise.all(testbed.bots.map((bot) => bot.stop()));
    discord.stop();
    rmSync(testbed.folder, { recursive: true });
  }
}

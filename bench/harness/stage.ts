import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { FakeDiscord } from '../../test/fake-discord/discord.js';
import { Process, ROOT } from '../../test/support/process.js';
import { type Contender, OURS } from './contenders.js';
import { isProfiling } from './options.js';

const PROBE = join(ROOT, 'bench', 'harness', 'probe.cjs');
export const PROFILES = join(ROOT, 'bench', 'profiles');

/** Not the system's temporary folder, which may be in memory. */
const CACHE = join(ROOT, 'node_modules', '.cache');

/** Lends `work` an empty folder on disk. */
export async function inFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, 'bench-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  try {
    return await work(folder);
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** A process with the probe in it. */
export class Bot extends Process {
  startUpMs = 0;
  #questions = 0;

  async usage(): Promise<{ cpuMs: number; rssMb: number; peakMb: number; queries: number }> {
    this.child.stdin.write(`${++this.#questions}\n`);
    const [, json] = await this.prints(new RegExp(`usage ${this.#questions} (.*)\n`));
    return JSON.parse(json);
  }
}

export interface Setting {
  readonly contender?: Contender;
  readonly servers?: number;
  readonly roundTripMs?: number;
}

/** A fake Discord in this process, and the bots that talk to it. */
export class Stage {
  readonly discord;
  readonly contender: Contender;
  readonly bots: Bot[] = [];
  readonly folder: string;

  constructor(discord, contender: Contender, folder: string) {
    this.discord = discord;
    this.contender = contender;
    this.folder = folder;
  }

  /** Resolves once the bot takes interactions. Ours gets an empty SQLite file unless `env` says otherwise. */
  async launch(env: Record<string, string> = {}): Promise<Bot> {
    const { token, url } = this.discord;
    const profiling = isProfiling && this.contender === OURS ? ['--cpu-prof', `--cpu-prof-dir=${PROFILES}`] : [];
    const began = performance.now();
    const bot = new Bot(['--require', PROBE, ...profiling, ...this.contender.args], {
      cwd: this.folder,
      // Games that an earlier run left in a database must not time out in this one.
      env: { TURN_SECONDS: '3600', ...env, DISCORD_TOKEN: token, DISCORD_API_URL: url },
    });
    this.bots.push(bot);
    await bot.prints(/Connected to Discord|Serving \/interactions/);
    bot.startUpMs = performance.now() - began;
    return bot;
  }

  /** New channels, spread over the servers. */
  channels(count: number) {
    const { guilds, gateway } = this.discord;
    return Array.from({ length: count }, (_, index) => {
      const channel = this.discord.channel(guilds[index % guilds.length]);
      // A `Client` asks to be told of channels, and the peer ignores those that it does not know.
      if (this.contender !== OURS) gateway.dispatch('CHANNEL_CREATE', channel);
      return channel;
    });
  }

  /** Throws if a bot has ended without being told to. */
  checkBots(): void {
    const dead = this.bots.find((bot) => !bot.isAlive && !bot.child.killed);
    if (dead) throw new Error(`The bot died:\n${dead.output.slice(-2000)}`);
  }
}

export function onStage<T>(setting: Setting, work: (stage: Stage) => Promise<T>): Promise<T> {
  const { contender = OURS, servers = 1, roundTripMs = 0 } = setting;
  return inFolder(async (folder) => {
    const discord = Object.assign(await FakeDiscord.start({ isStrict: false }), { roundTripMs });
    const stage = new Stage(discord, contender, folder);
    try {
      for (let server = 0; server < servers; server++) discord.guild();
      contender.prepare?.(discord);
      const result = await work(stage);
      stage.checkBots();
      if (discord.violations.length > 0) throw new Error(`The fake Discord refused ${discord.violations[0]}`);
      return result;
    } finally {
      // A profile is written only on an orderly exit.
      await Promise.all(stage.bots.map((bot) => bot.stop('SIGTERM')));
      discord.stop();
    }
  });
}

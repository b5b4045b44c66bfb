import { type Habits, Load } from './load.js';
import { type Bot, onStage, type Setting } from './stage.js';
import { percentile } from './statistics.js';

/** What the next moves cost. The CPU time is the whole process's, and so includes starting and ending their games. */
export async function measure(bot: Bot, load: Load, moves: number) {
  const before = await bot.usage();
  const first = load.waits.length;
  await load.advance(moves);
  const { cpuMs, rssMb, peakMb } = await bot.usage();
  const waits = load.waits.slice(first);
  return {
    cpuMs: (cpuMs - before.cpuMs) / waits.length,
    medianMs: percentile(waits, 0.5),
    p99Ms: percentile(waits, 0.99),
    rssMb,
    peakMb,
  };
}

export interface Trial extends Setting, Habits {
  readonly env?: Record<string, string>;
}

/** Starts a bot, puts it under load for as long as `watch` takes, and adds the figures of the whole run. */
export function underLoad<T>(trial: Trial, watch: (bot: Bot, load: Load) => Promise<T>) {
  return onStage(trial, async (stage) => {
    const bot = await stage.launch(trial.env);
    const load = new Load(stage, trial);
    const figures = await watch(bot, load).finally(() => load.stop());
    return { ...figures, failed: load.failed, startUpMs: bot.startUpMs };
  });
}

/** The first moves of a bot that has just started. */
export const fromColdStart = (trial: Trial, moves: number) =>
  underLoad(trial, (bot, load) => measure(bot, load, moves));

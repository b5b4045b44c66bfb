// The docs' code as files. A block's first line is a comment with its file's name.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, TSC } from '../support/process.js';
import { spawnProgram } from '../support/program.js';
import { run } from './run.js';

export const ON_LOOPBACK = ['--require', join(ROOT, 'test/package/on-loopback.cjs')];

export const blocksIn = (text) => [...text.matchAll(/^```[jt]s\n(.*?)^```/gms)].map(([, code]) => code);

/** For each heading of a page that has code under it, the code by its file's name. */
export function examplesIn(page) {
  const sections = readFileSync(join(ROOT, 'docs', page), 'utf8').split(/^## /m);
  const named = (code) => [/^\/\/ (\S+)\n/.exec(code)[1], code];
  const examples = sections.map((section) => [
    section.split('\n')[0],
    Object.fromEntries(blocksIn(section).map(named)),
  ]);
  return Object.fromEntries(examples.filter(([, files]) => Object.keys(files).length > 0));
}

/** Writes the files into a new folder of a project that has the package installed. */
export function writeExample(project, files) {
  const folder = mkdtempSync(join(project, 'example-'));
  for (const [name, code] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), code);
  }
  return folder;
}

/** Fails on any complaint of strict TypeScript, and leaves the JavaScript beside the file. */
export function compile(folder, file) {
  const flags = '--strict --skipLibCheck --module nodenext --types node --ignoreConfig'.split(' ');
  return run(folder, [process.execPath, TSC, ...flags, file]);
}

/** Resolves once the bot has logged in and these commands are registered, and rejects if it exits before that. */
export async function startExample(discord, cwd, commands, main = 'index.js') {
  const bot = spawnProgram(discord, { cwd, args: [...ON_LOOPBACK, main] });
  const isRegistered = (wanted) => discord.commands.all.some(({ name }) => name === wanted);
  const ready = Promise.all([
    discord.until('connected', () => discord.gateway.identifies.length > 0),
    discord.until('registered', () => commands.every(isRegistered)),
  ]);
  if (!Array.isArray(await Promise.race([ready, bot.exited]))) throw new Error(`The bot has exited:\n${bot.output}`);
  return bot;
}

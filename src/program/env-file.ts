import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import dotenv from 'dotenv';
import { codeOf, messageOf, SetupError } from '../support/errors.js';
import { decodeText } from '../terminal/encoding.js';
import { looksLikeToken } from './token.js';

export type Environment = Readonly<Record<string, string | undefined>>;

const FILE = '.env';

/** What editors and people call the file by mistake. */
const STRAY_FILES = ['.env.txt', 'env', 'env.txt', '.env.example'];

const USUAL_TOKEN_KEYS = /^(discord_?)?(bot_?)?token$/i;

function linesOf(file: string): string[] {
  try {
    return decodeText(readFileSync(file)).split(/\r\n?|\n/);
  } catch (error) {
    // A folder of this name is most likely a Python environment.
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EISDIR') return [];
    throw new SetupError(`${file} cannot be read (${messageOf(error)}). Let the bot's user read it.`);
  }
}

/** Line by line, so that a key which is there twice can be noticed. Empty values count as unset. */
const entriesOf = (lines: readonly string[]): [string, string][] =>
  lines
    .flatMap((line) => Object.entries(dotenv.parse(line.replace(/\p{Zs}/gu, ' '))))
    .filter(([, value]) => value.trim());

/** The values of `keys`, from the environment or else from the folder's `.env`. */
export function readEnvironment(folder: string, env: Environment, keys: readonly string[]): Environment {
  const saved = entriesOf(linesOf(join(folder, FILE)));
  const valueFor = (key: string): string | undefined => {
    if (env[key]?.trim()) return env[key].trim();
    const values = new Set(saved.filter(([name]) => name === key).map(([, value]) => value.trim()));
    if (values.size > 1)
      throw new SetupError(`${FILE} gives ${key} more than one value. Delete all its lines but one.`);
    return [...values][0];
  };
  return Object.fromEntries(keys.map((key) => [key, valueFor(key)]));
}

/** Where a token seems to have been put instead of `DISCORD_TOKEN`. */
export function findStrayToken(folder: string, env: Environment): string | undefined {
  const lines = linesOf(join(folder, FILE));
  const misnamed = [...entriesOf(lines), ...Object.entries(env)].find(
    ([key, value]) => value?.trim() && (USUAL_TOKEN_KEYS.test(key) || looksLikeToken(value)),
  );
  if (misnamed) return `${misnamed[0]} is set, but the bot reads its token from DISCORD_TOKEN. Rename it.`;
  if (lines.some((line) => line.split(/[\s=:]/).some(looksLikeToken))) {
    return `${FILE} holds a token, but its line must read DISCORD_TOKEN=<the token>, with nothing before it.`;
  }
  const isStray = (name: string): boolean =>
    name === '.env.txt'
      ? existsSync(join(folder, name))
      : entriesOf(linesOf(join(folder, name))).some(([, value]) => looksLikeToken(value));
  const stray = STRAY_FILES.find(isStray);
  return stray && `There is a file ${stray}, but the bot reads only ${FILE}. Rename it (Windows may hide its ending).`;
}

/** Keeps the file's other lines. It is replaced whole, so the token is never in a file that others can read. */
export function saveToken(folder: string, token: string): void {
  const file = join(folder, FILE);
  const draft = `${file}.${process.pid}`;
  const lines = linesOf(file);
  const at = lines.findIndex((line) => 'DISCORD_TOKEN' in dotenv.parse(line));
  lines.splice(Math.max(at, 0), at < 0 ? 0 : 1, `DISCORD_TOKEN=${token}`);
  try {
    writeFileSync(draft, `${lines.join('\n').trimEnd()}\n`, { mode: 0o600 });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new SetupError(`The token cannot be saved to ${file} (${messageOf(error)}). Set DISCORD_TOKEN yourself.`);
  }
}

import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import dotenv from 'dotenv';
import { codeOf, messageOf, SetupError } from '../support/errors.js';
import { looksLikeToken } from './token.js';

export type Environment = Readonly<Record<string, string | undefined>>;

const FILE = '.env';

/** What editors and people call the file by mistake. */
const STRAY_FILES = ['.env.txt', 'env', 'env.txt', '.env.example'];

const USUAL_TOKEN_KEYS = /^(discord_?)?(bot_?)?token$/i;

/**
 * Windows saves text as UTF-16 too, which starts with a byte-order mark or has a NUL in its first character.
 * The judge's decoding library is not used here, because loading it would slow every start of the bot.
 */
function decode(bytes: Buffer): string {
  const start = bytes.toString('hex', 0, 2);
  const encoding = /^(fffe|..00)/.test(start) ? 'utf-16le' : /^(feff|00)/.test(start) ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

function linesOf(file: string): string[] {
  try {
    // PowerShell's >> adds UTF-16 to any file, and files that were joined have byte-order marks in the middle.
    const text = decode(readFileSync(file)).replace(/[\0\uFEFF]/g, '');
    return text.split(/\r\n?|\n/);
  } catch (error) {
    // A folder of this name is most likely a Python environment.
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EISDIR') return [];
    throw new SetupError(`${file} cannot be read (${messageOf(error)}). Let the bot's user read it.`);
  }
}

/** Docker's --env-file and Windows' `set` leave the quotes on, and word processors curl them. */
const unquote = (value = ''): string =>
  value
    .trim()
    .replace(/^["'“”„‘’](.*)["'“”‘’]$/, '$1')
    .trim();

function entryOf(line: string): [key: string, value: string] | undefined {
  // As in a shell, a # inside a word starts no comment. dotenv would cut a path or a password short there.
  const shielded = line.replace(/\p{Zs}/gu, ' ').replace(/(?<=[^\s"'“”‘’#=])#+/g, (run) => '\0'.repeat(run.length));
  const [entry] = Object.entries(dotenv.parse(shielded));
  if (!entry) return undefined;
  // No setting holds a line break: the \n in "C:\new" belongs to a path.
  const value = entry[1].replaceAll('\n', '\\n').replaceAll('\r', '\\r').replaceAll('\0', '#');
  return [entry[0].toUpperCase(), unquote(value)];
}

/** Line by line, so that a key which is there twice can be noticed. Empty values count as unset. */
const entriesOf = (lines: readonly string[]): [string, string][] =>
  lines.map(entryOf).filter((entry): entry is [string, string] => Boolean(entry?.[1]));

/** The values of `keys`, from the environment or else from the folder's `.env`. */
export function readEnvironment(folder: string, env: Environment, keys: readonly string[]): Environment {
  const lines = linesOf(join(folder, FILE));
  const saved = entriesOf(lines);
  const valueFor = (key: string): string | undefined => {
    refuseGarbled(lines, key);
    const values = new Set(saved.filter(([name]) => name === key).map(([, value]) => value));
    if (values.size > 1) throw new SetupError(`${FILE} gives ${key} more than one value. Keep one of its lines.`);
    return [...values][0];
  };
  return Object.fromEntries(keys.map((key) => [key, unquote(env[key]) || valueFor(key)]));
}

/** A line such as `set PORT=80` would be skipped, and the default would quietly apply. */
function refuseGarbled(lines: readonly string[], key: string): void {
  const naming = new RegExp(`^[^\\w#;/]*((set|export) +"?|env:)?${key}\\b`, 'i');
  const at = lines.findIndex((line) => naming.test(line) && !entryOf(line));
  if (at >= 0) throw new SetupError(`Line ${at + 1} of ${FILE} cannot be read. Write it as ${key}=value.`);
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
  const at = lines.findIndex((line) => entryOf(line)?.[0] === 'DISCORD_TOKEN');
  lines.splice(Math.max(at, 0), at < 0 ? 0 : 1, `DISCORD_TOKEN=${token}`);
  try {
    writeFileSync(draft, `${lines.join('\n').trimEnd()}\n`, { mode: 0o600 });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new SetupError(`The token cannot be saved to ${file} (${messageOf(error)}). Set DISCORD_TOKEN yourself.`);
  }
}

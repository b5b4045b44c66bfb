// This file reads and writes `.env`, and checks the token, which is the one setting that every host must put there.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import dotenv from 'dotenv';
import { decodeBuffer } from 'encoding-sniffer';
import { closestMatch } from 'leven';
import { codeOf, messageOf, SetupError } from '../support/errors.js';

export type Environment = Readonly<Record<string, string | undefined>>;

const FILE = '.env';

/** What editors and people call the file by mistake. */
const STRAY_FILES = ['.env.txt', 'env', 'env.txt', '.env.example'];

const USUAL_TOKEN_KEYS = /^(discord_?)?(bot_?)?token$/i;

/** The lines of a file in UTF-8, or in the encoding that its byte-order mark names. */
function linesOf(file: string): string[] {
  try {
    return decodeBuffer(readFileSync(file), { defaultEncoding: 'utf-8', maxBytes: 3 }).split(/\r\n?|\n/);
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
  refuseOtherEncoding(lines);
  const saved = entriesOf(lines);
  const valueFor = (key: string): string | undefined => {
    refuseGarbled(lines, key);
    refuseUndecoded(lines, (name) => name === key);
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

/**
 * The `>>` of a Windows shell appends in its own encoding, and such a line would be skipped without a word.
 * UTF-16 that was read as UTF-8 has NULs, and a UTF-8 setting that was read as UTF-16 still shows in its bytes.
 */
function refuseOtherEncoding(lines: readonly string[]): void {
  const at = lines.findIndex((line) => line.includes('\0') || /^\w{4,}=/.test(Buffer.from(line, 'utf16le').toString()));
  if (at >= 0) {
    throw new SetupError(
      `Line ${at + 1} of ${FILE} is in an encoding that cannot be read. Type it again, and save the file as UTF-8.`,
    );
  }
}

/** A value that was saved in another encoding would quietly name another file, or be another password. */
function refuseUndecoded(lines: readonly string[], isWanted: (key: string) => boolean): void {
  for (const [index, line] of lines.entries()) {
    const [key, value = ''] = entryOf(line) ?? [];
    if (key && isWanted(key) && value.includes('\uFFFD')) {
      throw new SetupError(
        `Line ${index + 1} of ${FILE} has a character in ${key} that cannot be read. Type it again, and save the file as UTF-8.`,
      );
    }
  }
}

/** A warning for each name that is nearly one of `keys`, while that key itself is not set. */
export function findMisspeltKeys(folder: string, env: Environment, keys: readonly string[]): string[] {
  const saved = entriesOf(linesOf(join(folder, FILE))).map(([name]) => name);
  const names = new Set([...saved, ...Object.keys(env).filter((name) => env[name])]);
  const unset = keys.filter((key) => !names.has(key));
  return [...names]
    .filter((name) => !keys.includes(name))
    .flatMap((name) => {
      // The environment is full of other programs' short names, and HOME is two letters away from HOST.
      const candidates = saved.includes(name) ? unset : unset.filter((key) => key.length > 5);
      const meant = closestMatch(name.toUpperCase(), candidates, { maxDistance: 2 });
      return meant ? [`${name} is not a setting, and is ignored. Did you mean ${meant}?`] : [];
    });
}

const PORTAL = 'https://discord.com/developers/applications';

export const HOW_TO_GET_A_TOKEN = [
  `  1. Open ${PORTAL} and press "New Application".`,
  '  2. On its "Bot" page, press "Reset Token" and copy the token.',
].join('\n');

/** What people copy from the Developer Portal instead. */
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/your|here|token|paste|change|replace|example|^x+$|^\.+$|^<.*>$/i, 'is still a placeholder'],
  [/^[\da-f]{64}$/i, "holds the application's public key, not its bot token"],
  [/^\d{17,20}$/, "holds the application's id, not its bot token"],
  [/^[\w-]{32}$/, "holds the application's client secret, not its bot token"],
];

const SHAPE = /^[\w-]{17,}\.[\w-]{4,}\.[\w-]{20,}$/;

/** Without the quotes, spaces, key and `Bot ` that come along with a pasted token. */
const unwrapToken = (pasted: string): string =>
  pasted
    .replace(/\p{Cf}/gu, '')
    .replace(/^\s*DISCORD_TOKEN\s*=/, '')
    .replace(/^[\s"'`“”‘’]+|[\s"'`“”‘’;,]+$/g, '')
    .replace(/^Bot\s+/i, '');

/** Other secrets have three parts too, but a bot token begins with the bot's id. */
function looksLikeToken(text: string): boolean {
  const token = unwrapToken(text);
  return SHAPE.test(token) && /^\d{17}/.test(Buffer.from(token, 'base64url').toString());
}

/** The token in what was pasted. No message repeats it: whatever it is, it may be a secret. */
export function parseToken(pasted: string): string {
  const token = unwrapToken(pasted);
  const bare = token.replace(/^<(.*)>$/, '$1');
  if (SHAPE.test(bare)) return bare;
  const fault =
    LOOKALIKES.find(([shape]) => shape.test(token))?.[1] ??
    'is not a bot token, which has three parts with dots between them';
  throw new SetupError(`DISCORD_TOKEN ${fault}. Get the token at ${PORTAL} (your application > Bot > Reset Token).`);
}

/** A warning if the environment has a token, and `.env` has a different one. */
export function findOverriddenToken(folder: string, env: Environment): string | undefined {
  const used = unquote(env.DISCORD_TOKEN);
  const saved = new Map(entriesOf(linesOf(join(folder, FILE)))).get('DISCORD_TOKEN');
  if (!used || !saved || !looksLikeToken(saved) || unwrapToken(used) === unwrapToken(saved)) return undefined;
  return (
    `DISCORD_TOKEN is set in the environment, and that one wins over the different token in ${FILE}. ` +
    `To use the one in ${FILE}, remove the variable from your shell, system settings or hosting panel.`
  );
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
  // The file is written anew, which would spoil an unreadable line for good.
  refuseOtherEncoding(lines);
  refuseUndecoded(lines, () => true);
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

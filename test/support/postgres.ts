import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from './process.js';

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
const DEBIAN = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
const initdb = [...(process.env.PATH ?? '').split(delimiter), ...versions.map((name) => join(DEBIAN, name, 'bin'))]
  .map((folder) => join(folder, 'initdb'))
  .find(existsSync);

export const hasPostgres = initdb !== undefined;

if (!hasPostgres) {
  const reason = `initdb is neither on the PATH nor in ${DEBIAN}/*/bin`;
  if (process.env.REQUIRE_POSTGRES) throw new Error(`REQUIRE_POSTGRES is set, but ${reason}.`);
  process.stderr.write(`The PostgreSQL tests are skipped: ${reason}.\n`);
}

/** Tests never crash the machine, so they need no flushes to disk. Benchmarks keep the defaults. */
const TEST_SETTINGS = ['fsync=off', 'full_page_writes=off', 'autovacuum=off', 'jit=off', 'shared_buffers=16MB'];

/** A cluster is thousands of small files, which are quicker in memory. A container may have too little room there. */
function testsFolder() {
  const { bavail = 0, bsize = 0 } = existsSync('/dev/shm') ? statfsSync('/dev/shm') : {};
  return bavail * bsize > 2 * 2 ** 30 ? '/dev/shm' : tmpdir();
}

const newFolder = (parent) => mkdtempSync(join(parent, 'tictactoe-postgres-'));

const optionsIn = (folder) => ({ ...ownerOf(folder), cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } });

/** Resolves to a new folder that holds an empty cluster in `data`, and its password in `password`. */
export async function initCluster() {
  const folder = newFolder(tmpdir());
  writeFileSync(join(folder, 'password'), randomBytes(12).toString('hex'));
  const flags = '-D data -U tictactoe -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync';
  await promisify(execFile)(initdb, flags.split(' '), optionsIn(folder));
  return folder;
}

function copyCluster(template) {
  const folder = newFolder(testsFolder());
  cpSync(template, folder, { recursive: true });
  // PostgreSQL refuses a data folder that other users can read.
  chmodSync(join(folder, 'data'), 0o700);
  return folder;
}

/** A throw-away cluster of the real server on loopback. `stop` and `start` keep its data and its port. */
export async function startPostgres() {
  if (!initdb) throw new Error('PostgreSQL is not installed.');
  const template = process.env.POSTGRES_TEMPLATE;
  const folder = template ? copyCluster(template) : await initCluster();
  const settings = template ? TEST_SETTINGS.flatMap((setting) => ['-c', setting]) : [];
  const options = optionsIn(folder);
  const password = readFileSync(join(folder, 'password'), 'utf8');

  const port = await freePort();
  const urlOf = (database) => `postgres://tictactoe:${password}@127.0.0.1:${port}/${database}`;
  let server = null;
  let databases = 0;

  async function start() {
    if (server) return;
    const program = join(dirname(realpathSync(initdb)), 'postgres');
    const address = ['-h', '127.0.0.1', '-p', String(port), '-k', ''];
    server = spawn(program, ['-D', 'data', ...address, ...settings], {
      ...options,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    server.once('exit', () => {
      server = null;
    });
    await ready(server);
  }

  async function stop() {
    // SIGINT is the fast shutdown, which does not wait for clients to leave.
    if (server?.kill('SIGINT')) await once(server, 'exit');
  }

  /** `options` are those of CREATE DATABASE. */
  async function createDatabase(options = '') {
    const name = `games_${++databases}`;
    const client = new pg.Client(urlOf('postgres'));
    await client.connect();
    await client.query(`CREATE DATABASE ${name} ${options}`).finally(() => client.end());
    return urlOf(name);
  }

  /** The data is not wanted, so the server is spared writing it out. */
  const quit = () => server?.kill('SIGQUIT');

  async function remove() {
    process.off('exit', quit);
    if (quit()) await once(server, 'exit');
    rmSync(folder, { recursive: true, force: true });
  }

  process.once('exit', quit);
  await start();
  return { createDatabase, stop, start, remove };
}

/** PostgreSQL refuses to run as root, so root hands the folder to `nobody`. */
function ownerOf(folder) {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' })));
  for (const path of ['.', ...readdirSync(folder, { recursive: true })]) chownSync(join(folder, path), uid, gid);
  return { uid, gid };
}

const ready = (server) =>
  new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', function read(chunk) {
      log += chunk;
      if (!log.includes('ready to accept connections')) return;
      // The pipe must still be drained, or a full one would stall the server.
      server.stderr.off('data', read).resume();
      resolve(undefined);
    });
    server.once('error', reject).once('close', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });

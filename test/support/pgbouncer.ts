import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { freePort } from './process.js';
import { scratchFolder } from './scratch.js';

const program = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
  .map((folder) => join(folder, 'pgbouncer'))
  .find(existsSync);

export const hasPgBouncer = program !== undefined;

if (!hasPgBouncer) {
  const reason = 'pgbouncer is neither on the PATH nor in /usr/sbin';
  if (process.env.REQUIRE_POSTGRES) throw new Error(`REQUIRE_POSTGRES is set, but ${reason}.`);
  process.stderr.write(`The PgBouncer tests are skipped: ${reason}.\n`);
}

/** PgBouncer refuses to run as root. */
const unprivilegedUser = () => {
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
};

/**
 * Runs the real PgBouncer in transaction mode, in front of one database, until the test ends. All other settings are
 * its defaults unless `settings` changes them. Resolves to the URL of the database through PgBouncer.
 */
export async function startPgBouncer(serverUrl, settings = {}) {
  const url = new URL(serverUrl);
  const folder = scratchFolder();
  const port = await freePort();
  const all = {
    listen_addr: '127.0.0.1',
    listen_port: port,
    unix_socket_dir: '',
    auth_type: 'md5',
    auth_file: 'users.txt',
    pool_mode: 'transaction',
    ...settings,
  };
  const lines = [
    '[databases]',
    `${url.pathname.slice(1)} = host=127.0.0.1 port=${url.port}`,
    '[pgbouncer]',
    ...Object.entries(all).map((setting) => setting.join(' = ')),
  ];
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'pgbouncer.ini'), lines.join('\n'));
  writeFileSync(join(folder, 'users.txt'), `"${url.username}" "${url.password}"\n`);

  const child = spawn(program, ['pgbouncer.ini'], { ...unprivilegedUser(), cwd: folder, env: {} });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
  });
  await new Promise((resolve, reject) => {
    let log = '';
    child.stderr.on('data', (chunk) => {
      log += chunk;
      if (log.includes('process up')) resolve(undefined);
    });
    closed.then(() => reject(new Error(`PgBouncer did not start:\n${log}`)), reject);
  });
  return Object.assign(url, { port }).href;
}

import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, copyFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../src/store/open.js';
import { fakeLookups } from '../support/dns.js';
import { hasPgBouncer, startPgBouncer } from '../support/pgbouncer.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';
import { scratchFolder } from '../support/scratch.js';
import { failureOf, OUTAGE, open, setupError } from './support.js';

// The cluster demands TLS, and one of its databases demands a client certificate.
const accessRules = (databaseForCertificates) => `
  hostssl ${databaseForCertificates} all 127.0.0.1/32 scram-sha-256 clientcert=verify-ca
  hostssl all                        all 127.0.0.1/32 scram-sha-256
`;

/** Makes a private certificate authority, and a certificate that it has issued for 127.0.0.1. */
function makeCertificates(folder) {
  const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 2';
  const openssl = (flags) => execFileSync('openssl', `${request} ${flags}`.split(' '), { cwd: folder, stdio: 'pipe' });
  openssl('-subj /CN=authority -keyout root.key -out root.crt');
  openssl(
    '-subj /CN=db -addext subjectAltName=IP:127.0.0.1 -CA root.crt -CAkey root.key -keyout server.key -out server.crt',
  );
  const { uid, gid } = statSync(folder);
  for (const file of ['root.crt', 'server.key', 'server.crt']) chownSync(join(folder, file), uid, gid);
}

describe.skipIf(!hasPostgres)('PostgreSQL that demands TLS and has a private certificate', () => {
  fakeLookups();
  let server = null;
  let [folder, url, certificateUrl] = ['', '', ''];
  const withParts = (base, parts) => Object.assign(new URL(base), parts).href;
  const refusalOf = (refused) => failureOf(openDatabase(refused));

  beforeAll(async () => {
    server = await startPostgres();
    [url, certificateUrl] = [await server.createDatabase(), await server.createDatabase()];
    const admin = new pg.Client(url);
    await admin.connect();
    const { hba_file } = (await admin.query('SHOW hba_file')).rows[0];
    folder = dirname(hba_file);
    makeCertificates(folder);
    writeFileSync(hba_file, accessRules(new URL(certificateUrl).pathname.slice(1)));
    await admin.query('ALTER SYSTEM SET ssl = on');
    await admin.query("ALTER SYSTEM SET ssl_ca_file = 'root.crt'");
    await admin.end();
    await server.stop();
    await server.start();
  });
  afterAll(() => server?.remove());

  /** Tries each set of parameters that the message offers, with the real files in place of its placeholders. */
  async function expectAdviceToWork(base, { message }, offered) {
    const advice = message.match(/[a-z]+=[\w=&-]+/g);
    expect(advice).toEqual(expect.arrayContaining(offered));
    const files = { sslrootcert: 'root.crt', sslcert: 'server.crt', sslkey: 'server.key' };
    for (const parameters of offered) {
      const filledIn = parameters.replace(/(\w+)=FILE/g, (_, name) => `${name}=${join(folder, files[name])}`);
      const store = await open(`${base}${base.includes('?') ? '&' : '?'}${filledIn}`);
      await expect(store.checkHealth()).resolves.toBeUndefined();
    }
  }

  const FOR_PRIVATE = ['sslmode=verify-full&sslrootcert=FILE', 'sslmode=no-verify'];

  test.each(['', '?sslmode=disable'])('a URL that ends in "%s" is told that TLS is needed', async (search) => {
    const error = await refusalOf(url + search);
    expect(error).toMatchObject(setupError(/^(?!.*password).*without TLS/));
    await expectAdviceToWork(url, error, FOR_PRIVATE);
  });

  test.each(['sslmode=prefer', 'sslmode=require', 'sslmode=verify-ca', 'sslmode=verify-full', 'ssl=true'])(
    '%s checks the certificate, and is told that it is private',
    async (search) => {
      // The driver warns that three of these modes will check less in its next major version.
      const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
      onTestFinished(() => warning.mockRestore());
      const error = await refusalOf(`${url}?${search}`);
      expect(error).toMatchObject(setupError(/^(?!.*password).*private authority/));
      await expectAdviceToWork(`${url}?${search}`, error, FOR_PRIVATE);
    },
  );

  test("a URL that asks for libpq's modes, which lack no-verify, is given the mode that it has", async () => {
    const base = `${url}?uselibpqcompat=true&sslmode=verify-full`;
    const error = await refusalOf(base);
    expect(error.message).not.toContain('no-verify');
    await expectAdviceToWork(base, error, ['sslmode=require']);
  });

  test('PGSSLMODE serves for a URL that cannot be changed', async () => {
    vi.stubEnv('PGSSLMODE', 'no-verify');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { database } = await open(url);
    expect(await database.one('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')).toEqual({ ssl: true });
  });

  test('a certificate for another name is told apart from a private one', async () => {
    const base = withParts(url, { hostname: 'db.test', search: `sslrootcert=${join(folder, 'root.crt')}` });
    const error = await refusalOf(base);
    expect(error).toMatchObject(setupError(/certificate is for another host name/));
    await expectAdviceToWork(base, error, ['sslmode=no-verify']);
  });

  test('a server that wants a client certificate says so', async () => {
    const base = `${certificateUrl}?sslmode=no-verify`;
    const error = await refusalOf(base);
    expect(error).toMatchObject(setupError(/^(?!.*password).*client certificate/));
    await expectAdviceToWork(base, error, ['sslcert=FILE&sslkey=FILE']);
  });

  test('a wrong password over TLS is still a wrong password', async () => {
    const error = await refusalOf(withParts(url, { password: 'hunter2', search: 'sslmode=no-verify' }));
    expect(error).toMatchObject(setupError(/^(?!.*sslmode).*must name a user, a password/));
  });

  test('a host that does not resolve is an outage, whatever words its name holds', async () => {
    expect(await refusalOf(withParts(url, { hostname: 'concert.invalid' }))).toMatchObject(OUTAGE);
  });

  describe.skipIf(!hasPgBouncer)('behind PgBouncer', () => {
    test('one that demands TLS is told in the same way', async () => {
      const copies = scratchFolder();
      chmodSync(copies, 0o755);
      const copyOf = (file) => {
        copyFileSync(join(folder, file), join(copies, file));
        chmodSync(join(copies, file), 0o644);
        return join(copies, file);
      };
      const pooledUrl = await startPgBouncer(url, {
        server_tls_sslmode: 'require',
        client_tls_sslmode: 'require',
        client_tls_key_file: copyOf('server.key'),
        client_tls_cert_file: copyOf('server.crt'),
      });
      const error = await refusalOf(pooledUrl);
      expect(error).toMatchObject(setupError(/without TLS/));
      await expectAdviceToWork(pooledUrl, error, FOR_PRIVATE);
    });

    test('one that offers no TLS is told how to do without', async () => {
      const base = `${await startPgBouncer(url, { server_tls_sslmode: 'require' })}?sslmode=verify-full`;
      const error = await refusalOf(base);
      expect(error).toMatchObject(setupError(/offers no TLS/));
      await expectAdviceToWork(base, error, ['sslmode=disable']);
    });
  });
});

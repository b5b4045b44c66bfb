import pg from 'pg';
import { codeOf, messageOf } from '../../support/errors.js';

/**
 * These SQLSTATEs are faults that pass by themselves: a lost connection (08), a read-only standby (25006), an idle
 * transaction (25P03), a deadlock (40), a lack of resources (53), a lock (55), a timeout or shutdown (57) and I/O (58).
 */
const TEMPORARY_STATES = /^(08|25006|25P03|40|53|55|57|58)/;

/** PgBouncer gives all its errors this SQLSTATE of the connection class, so only their messages tell them apart. */
const PROTOCOL_VIOLATION = '08P01';
const LOGIN_REFUSED_BY_PGBOUNCER = /authentication failed|login rejected|no such (user|database)|does not exist/;

/** These are the codes that Node.js gives to a certificate whose issuer it does not trust. */
const UNKNOWN_ISSUER = /SELF_SIGNED_CERT|UNABLE_TO_VERIFY_LEAF_SIGNATURE|UNABLE_TO_GET_ISSUER_CERT/;

const CHECK_LOGIN =
  "DATABASE_URL must name a user, a password and an existing database of the bot's own, in which that user may " +
  'create tables.';
const CHECK_PG_HBA = "The server's pg_hba.conf must admit this user and database from this address.";

/** Tells the errors of the network, the driver and PgBouncer from those with which PostgreSQL rejects a statement. */
export const isAboutConnection = (error: unknown): boolean =>
  !(error instanceof pg.DatabaseError) || error.code === PROTOCOL_VIOLATION;

/** Returns what the host must change to cure the error, or `undefined` if the error may pass by itself. */
export function adviceFor(error: unknown, url: string): string | undefined {
  const [code, message] = [codeOf(error), messageOf(error)];
  const tlsAdvice = tlsAdviceFor(code, message, url);
  if (tlsAdvice) return tlsAdvice;
  // The driver's own errors are about the network, apart from those about a missing password, which have no code.
  if (!(error instanceof pg.DatabaseError)) return message.startsWith('SASL') ? CHECK_LOGIN : undefined;
  if (code === PROTOCOL_VIOLATION) return pgBouncerAdviceFor(message);
  if (message.includes('pg_hba.conf')) return CHECK_PG_HBA;
  return TEMPORARY_STATES.test(code) ? undefined : CHECK_LOGIN;
}

function pgBouncerAdviceFor(message: string): string | undefined {
  if (message.includes('unsupported startup parameter')) return 'Remove that parameter from DATABASE_URL.';
  if (message.includes('statement pooling mode')) return "Set PgBouncer's pool_mode to transaction.";
  return LOGIN_REFUSED_BY_PGBOUNCER.test(message) ? CHECK_LOGIN : undefined;
}

function tlsAdviceFor(code: string, message: string, url: string): string | undefined {
  // Unlike libpq, the driver checks the certificate under sslmode=require, unless the URL asks for libpq's modes.
  const uncheckedMode = url.includes('uselibpqcompat=true') ? 'require' : 'no-verify';
  const orUnchecked = `or else sslmode=${uncheckedMode}, which encrypts but does not check who the server is.`;
  const forPrivate = `sslmode=verify-full&sslrootcert=FILE with your provider's CA certificate, ${orUnchecked}`;
  const turnOnTls =
    'The server refuses connections without TLS. Set the parameter sslmode=verify-full in DATABASE_URL. If its ' +
    `certificate is private, as on Heroku and Supabase, set ${forPrivate}`;

  if (/SSL (connection is )?required|connection is insecure/i.test(message)) return turnOnTls;
  // PostgreSQL words its refusal in the same way whether it wants TLS or does not admit the address at all.
  if (/pg_hba\.conf.*(no encryption|SSL off)/.test(message)) return `${turnOnTls} If neither helps: ${CHECK_PG_HBA}`;
  if (UNKNOWN_ISSUER.test(code)) {
    return `The server's TLS certificate is from a private authority. In DATABASE_URL, set ${forPrivate}`;
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return `The server's TLS certificate is for another host name. In DATABASE_URL, use that name, ${orUnchecked}`;
  }
  if (code === 'CERT_HAS_EXPIRED' || code === 'CERT_NOT_YET_VALID') {
    return `The server's TLS certificate is not valid today. Check this computer's clock, renew it, ${orUnchecked}`;
  }
  if (/valid client certificate|certificate required|certificate authentication failed/.test(message)) {
    return 'The server wants a client certificate for this user. In DATABASE_URL, set sslcert=FILE&sslkey=FILE.';
  }
  if (message.includes('does not support SSL')) {
    return 'The server offers no TLS. Turn it on there, or set sslmode=disable in DATABASE_URL if the network is safe.';
  }
  if (/CERT|^ERR_(SSL|OSSL|TLS)_/.test(code) || message.includes('establishing an SSL connection')) {
    return 'TLS could not be set up. Check the port, sslmode and any certificate files in DATABASE_URL.';
  }
  return undefined;
}

import { createPublicKey, type KeyObject, verify } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { MINUTE, SECOND } from '../../support/time.js';

/** An older request may be a copy that somebody else is sending again. */
const MAX_CLOCK_GAP_MS = 5 * MINUTE;

/** The two headers with which Discord signs a request. */
export interface Signature {
  readonly hex: string;
  /** In seconds since 1970. */
  readonly timestamp: string;
}

export function parsePublicKey(hex: string): KeyObject {
  const x = Buffer.from(hex, 'hex').toString('base64url');
  return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
}

/** Returns `undefined` if either header is missing or malformed. */
export function signatureIn(headers: IncomingHttpHeaders): Signature | undefined {
  const hex = String(headers['x-signature-ed25519']);
  const timestamp = String(headers['x-signature-timestamp']);
  return /^[\da-f]{128}$/i.test(hex) && /^\d{1,20}$/.test(timestamp) ? { hex, timestamp } : undefined;
}

export const isRecent = ({ timestamp }: Signature): boolean =>
  Math.abs(Date.now() - Number(timestamp) * SECOND) <= MAX_CLOCK_GAP_MS;

/** The body must be the bytes that arrived, because JSON that was parsed and written again may differ from them. */
export const isSignedBy = (key: KeyObject, { hex, timestamp }: Signature, body: Buffer): boolean =>
  verify(null, Buffer.concat([Buffer.from(timestamp), body]), key, Buffer.from(hex, 'hex'));

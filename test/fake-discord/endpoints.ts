import { generateKeyPairSync, sign } from 'node:crypto';

/** Delivery over HTTP, to each of `urls` in turn as a load balancer would. */
export class Endpoints {
  urls = [];
  #keys = generateKeyPairSync('ed25519');
  #turn = 0;

  get publicKey() {
    return Buffer.from(this.#keys.publicKey.export({ format: 'jwk' }).x, 'base64url').toString('hex');
  }

  headersFor(body, timestamp = String(Math.floor(Date.now() / 1000))) {
    const signature = sign(null, Buffer.from(timestamp + body), this.#keys.privateKey).toString('hex');
    return { 'content-type': 'application/json', 'x-signature-ed25519': signature, 'x-signature-timestamp': timestamp };
  }

  /** Resolves to the status, or to 0 if nobody answered. */
  async post(payload, url = this.urls[this.#turn++ % this.urls.length]) {
    const body = JSON.stringify(payload);
    const response = await fetch(url, { method: 'POST', body, headers: this.headersFor(body) }).catch(() => undefined);
    await response?.body?.cancel();
    return response?.status ?? 0;
  }
}

import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A way to the test's own server that can go silent, as a hung server or a cut cable does. */
export async function proxyTo(serverUrl) {
  const url = new URL(serverUrl);
  const port = Number(url.port);
  const sockets = new Set();
  const proxy = { url: '', isSilent: false };
  const listener = createServer((client) => {
    const server = connect(port, '127.0.0.1');
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      sockets.add(from.setNoDelay());
      from.on('data', (bytes) => proxy.isSilent || to.write(bytes));
      from.on('close', () => proxy.isSilent || to.destroy());
      from.on('error', () => undefined);
    }
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    listener.close();
  });
  url.port = String(listener.address().port);
  return Object.assign(proxy, { url: url.href });
}

import dns from 'node:dns';
import { isIP } from 'node:net';
import { afterAll, beforeAll, vi } from 'vitest';

/**
 * Keeps a group of tests away from any resolver: a name that ends in `.invalid` is not found, and any other leads to
 * loopback. Returns the list to which each name is added when it is looked up.
 */
export function fakeLookups() {
  const names = [];
  let spy = null;
  beforeAll(() => {
    spy = vi.spyOn(dns, 'lookup').mockImplementation((name, ...rest) => {
      const [options, answer] = [rest[0], rest.at(-1)];
      if (!isIP(name)) names.push(name);
      const notFound = Object.assign(new Error(`getaddrinfo ENOTFOUND ${name}`), { code: 'ENOTFOUND' });
      if (name.endsWith('.invalid')) process.nextTick(answer, notFound);
      else process.nextTick(answer, null, options.all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4);
    });
  });
  afterAll(() => spy.mockRestore());
  return names;
}

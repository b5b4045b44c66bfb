import { expect, test } from 'vitest';
import { freeChunk } from '../../src/discord/transports/http-bodies.js';

test("a chunk's memory is given back without the garbage collector", () => {
  const chunk = Buffer.alloc(65_536);
  freeChunk(chunk);
  expect(chunk.buffer.byteLength).toBe(0);
});

test('a chunk that shares its memory is left alone', () => {
  const whole = Buffer.alloc(65_536, 'x');
  freeChunk(whole.subarray(1));
  expect(whole.toString()).toBe('x'.repeat(65_536));
});

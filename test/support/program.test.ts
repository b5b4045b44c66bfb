import { expect, test } from 'vitest';
import { DAY } from '../../src/support/time.js';
import { putClockForward, spawnProgram, startDiscord } from './program.js';

// Restart tests would still pass with a clock that did not jump, but only after waiting in real time.
test('a clock that is put forward is the same for Discord and for a new process', async () => {
  const discord = await startDiscord();
  putClockForward(discord, DAY);
  putClockForward(discord, DAY);
  const before = Date.now() + 2 * DAY;

  const program = spawnProgram(discord, { args: ['--print', 'String(Date.now())'] });
  await program.exited;

  const times = [before, Number(program.output), discord.now(), Date.now() + 2 * DAY];
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(program.output).toMatch(/^\d+\n$/);
});

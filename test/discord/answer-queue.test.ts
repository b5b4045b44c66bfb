import { REST } from '@discordjs/rest';
import { expect, onTestFinished, test } from 'vitest';
import { DiscordApi } from '../../src/discord/rest/api.js';
import { SYSTEM_CLOCK } from '../../src/support/time.js';
import { startDiscord } from '../support/program.js';

const SOCKETS = 256;
const WAITING = 10;

test.each([
  { waitMs: 3000, sent: SOCKETS + WAITING },
  { waitMs: 3001, sent: SOCKETS },
])('of a burst of answers that waits $waitMs ms for sockets, $sent are sent', async ({ waitMs, sent }) => {
  const discord = await startDiscord();
  let time = 0;
  const api = new DiscordApi(new REST({ api: discord.url }), {
    token: () => null,
    clock: { ...SYSTEM_CLOCK, now: () => time },
  });
  onTestFinished(() => api.close());

  // Discord responds to nothing until every socket is taken, and the time passes at that moment.
  let arrived = 0;
  let respond: () => void;
  const allSocketsTaken = new Promise<void>((resolve) => {
    respond = resolve;
  });
  discord.api.intercept(async () => {
    if (++arrived === SOCKETS) {
      time += waitMs;
      respond();
    }
    await allSocketsTaken;
    return { status: 200, body: {} };
  });
  const answer = () => api.callBack('/interactions/1/token/callback', { body: { type: 6 } });
  const responses = await Promise.all(Array.from({ length: SOCKETS + WAITING }, answer));

  expect(arrived).toBe(sent);
  expect(responses.slice(sent)).toMatchObject(Array(SOCKETS + WAITING - sent).fill({ ok: false, code: 10062 }));
  expect(await answer()).toEqual({ ok: true, body: {} });
});

import { expect, test } from 'vitest';
import { createLogger } from '../../src/program/process.js';
import { redact } from '../../src/support/errors.js';
import { isCallback } from '../fake-discord/api.js';
import { TOKEN_PREFIX } from '../fake-discord/discord.js';
import { ApiError } from '../fake-discord/errors.js';
import { startDiscord, startProgram } from '../support/program.js';
import { fakeTerminal } from '../terminal/fake.js';
import { TOKEN } from './support.js';

test('on a terminal the log is plain lines, from the chosen level up', () => {
  const screen = Object.assign(fakeTerminal().stdout, { isTTY: true });
  const log = createLogger('info', screen);

  log.debug('Small talk.');
  log.info('100% "ready".');
  log.warn(`Refused ${TOKEN}.`);

  expect(screen.text.replace(/^\d\d:\d\d:\d\d /gm, '')).toBe('100% "ready".\nWARN: Refused [hidden].\n');
});

test('elsewhere the log is JSON lines, with no token even at trace level and when Discord repeats one', async () => {
  const discord = await startDiscord();
  const program = await startProgram(discord, { env: { LOG_LEVEL: 'trace' } });
  discord.api.intercept((call) => isCallback(call) && new ApiError(400, 0, `No ${call.path} for ${discord.token}`));

  discord.table().ann.command('tictactoe help');
  await program.prints(/The answer to interaction \d+ failed/);
  discord.gateway.cut();
  await program.prints(/Reconnecting.*Connected to Discord/s);
  await program.stop('SIGTERM');

  for (const line of program.output.trim().split('\n')) {
    const [level, time] = [expect.stringMatching(/^[a-z]+$/), expect.stringMatching(/^\d{4}-.*Z$/)];
    expect(JSON.parse(line)).toEqual({ level, time, msg: expect.any(String) });
  }
  expect(program.output).toContain('/[hidden]/callback for [hidden]');
});

test.each([
  [`Bot ${TOKEN}`, 'Bot [hidden]'],
  [`{"token":"${TOKEN_PREFIX}abc"}`, '{"token":"[hidden]"}'],
  ['PATCH /webhooks/123/any-token/messages/@original', 'PATCH /webhooks/123/[hidden]/messages/@original'],
  ['postgres://bot:se@same@db:5432/games', 'postgres://bot:[hidden]@db:5432/games'],
  ['postgresql://db/games?password=sesame&ssl=true', 'postgresql://db/games?password=[hidden]&ssl=true'],
  ['postgres://db:5432/games is unavailable', 'postgres://db:5432/games is unavailable'],
])('%s is logged as %s', (text, logged) => {
  expect(redact(text)).toBe(logged);
});

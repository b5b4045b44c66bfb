import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { RejectedToken } from '../../src/discord/rest/application.js';
import { askForToken } from '../../src/program/start.js';
import { Outage } from '../../src/support/errors.js';
import { spawnProgram, startDiscord } from '../support/program.js';
import { fakeTerminal } from '../terminal/fake.js';
import { folderWith, refusalOf, TOKEN } from './support.js';

/** Types `keys` at the prompt. Discord's verdicts are thrown in turn, and then it accepts. */
async function prompt(keys, { files, verdicts = [] } = {}) {
  const folder = folderWith(files);
  const rawModes = [];
  const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode: (mode) => rawModes.push(mode) });
  const stdout = Object.assign(fakeTerminal().stdout, { isTTY: true });
  const check = async () => verdicts.length > 0 && Promise.reject(verdicts.shift());
  const asking = askForToken(folder, { stdin, stdout, env: {} }, check);
  stdin.write(keys);
  const choice = await asking;
  // Raw mode is what keeps the terminal itself from echoing, and it must not outlast the prompt.
  expect(rawModes).toEqual([true, false]);
  return { choice, screen: stdout.text, file: join(folder, '.env') };
}

test('on a terminal the token is asked for without echo, checked and saved', async () => {
  const { choice, screen, file } = await prompt(`Bot ${TOKEN}\r`, { files: { '.env': 'PORT=80\n' } });

  expect(choice).toEqual({ token: TOKEN });
  expect(screen).toMatch(/1\. Open https:.*2\. .*Reset Token.*3\. Paste it here.*The token works/s);
  expect(screen).not.toContain(TOKEN.slice(0, 8));
  expect(readFileSync(file, 'utf8')).toBe(`DISCORD_TOKEN=${TOKEN}\nPORT=80\n`);
});

test('a wrong or rejected token, or one that cannot be checked, is asked for again', async () => {
  const verdicts = [new RejectedToken(), new Outage('Discord cannot be reached.')];
  const { choice, screen } = await prompt(`${'Ab3_'.repeat(8)}\r${TOKEN}old\r${TOKEN}\r${TOKEN}\r`, { verdicts });

  expect(choice).toEqual({ token: TOKEN });
  expect(screen).toMatch(/client secret.*Discord rejected.*Check the connection/s);
  expect(screen.match(/it stays hidden/g)).toHaveLength(4);
});

test.each([
  ['Enter', '\r', 'play'],
  ['Ctrl-C', 'abc\x03', 'leave'],
  ['Ctrl-D', '\x04', 'leave'],
])('%s saves nothing', async (_, keys, expected) => {
  const { choice, file } = await prompt(keys);
  expect(choice).toBe(expected);
  expect(existsSync(file)).toBe(false);
});

test('with no terminal the steps are printed, with a hint at a stray file, and nothing is made', async () => {
  const discord = await startDiscord();
  const cwd = folderWith({ '.env.txt': `DISCORD_TOKEN=${discord.token}` });

  const message = await refusalOf(spawnProgram(discord, { cwd, env: { DISCORD_TOKEN: '' } }));

  expect(message).toMatch(/There is a file \.env\.txt.*1\. Open.*3\. Put DISCORD_TOKEN=.*npm run play/s);
  expect(existsSync(join(cwd, 'data'))).toBe(false);
  expect(discord.api.requests).toBe(0);
});

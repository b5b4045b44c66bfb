import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { COMPONENTS_V2 } from '../fake-discord/view.js';
import { CHROMIUM, launchChromium, openPlayground } from './browser.js';

describe.skipIf(!CHROMIUM && !process.env.REQUIRE_CHROMIUM)('the playground in Chromium', () => {
  let browser = null;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function visit(options) {
    const playground = await openPlayground({ browser, ...options });
    onTestFinished(async () => {
      await playground.close();
      expect(playground.problems).toEqual([]);
    });
    return playground;
  }

  /** Posts in #games as the bot, and waits until the page shows the message. */
  async function post({ discord, page }, message, files = []) {
    const form = new FormData();
    const payload = JSON.stringify({ allowed_mentions: { parse: [] }, ...message });
    form.set('payload_json', payload);
    for (const [index, file] of files.entries()) form.set(`files[${index}]`, file);
    const [channelId] = discord.channels.keys();
    const response = await fetch(`${discord.url}/v10/channels/${channelId}/messages`, {
      method: 'POST',
      headers: { authorization: `Bot ${discord.token}` },
      body: files.length > 0 ? form : payload,
    });
    const shown = page.locator(`#message-${(await response.json()).id}`);
    await shown.waitFor();
    return shown;
  }

  const freeCells = ({ messages }) => messages.last().locator('.row:nth-child(-n + 3 of .row) [aria-disabled=false]');

  test('a newcomer plays a whole game from the first button', async () => {
    const playground = await visit();
    const { page, settled, read } = playground;
    expect(await page.innerText('body')).toContain('This is not Discord.');
    await page.getByRole('button', { name: 'Play the bot' }).click();
    await settled();
    expect(await freeCells(playground).count()).toBe(9);
    while ((await freeCells(playground).count()) > 0) {
      await freeCells(playground).first().click();
      await settled();
    }
    expect(await read()).toMatch(/wins|won|draw/i);
  });

  test('every suggestion of the welcome is a command that the bot answers', async () => {
    const { page, settled, open, messages } = await visit();
    for (const channel of ['games', 'TicTacToe']) {
      await open(channel);
      for (const starter of await page.locator('.starters button').all()) await starter.click().then(settled);
      expect(await messages.locator('.cause', { hasText: 'Ann used' }).count()).toBe(4);
    }
  });

  test('a challenge pings the other member, and the two play it out', async () => {
    const { page, type, as, press, read, messages } = await visit();
    const pingsOfBob = page.getByRole('button', { name: 'Bob Pings: 1' });
    await type('/tictactoe start opponent:@Bob');
    expect(await pingsOfBob.count()).toBe(1);
    expect(await messages.last().getAttribute('class')).not.toContain('mentions-me');
    await as('Bob');
    expect(await pingsOfBob.count()).toBe(0);
    expect(await messages.last().getAttribute('class')).toContain('mentions-me');

    await press('Accept');
    const players = (await messages.first().innerText()).match(/(?<=@)(Ann|Bob)/g);
    for (const [ply, cell] of [0, 3, 1, 4, 2].entries()) {
      await as(players[ply % 2]);
      await press(cell);
    }
    expect(await read()).toMatch(new RegExp(`@${players[0]} (wins|won)`));
  });

  test('a private reply is shown only to its person, who can dismiss it', async () => {
    const { type, as, press, read, messages } = await visit();
    await type('/tictactoe start');
    await as('Bob');
    await press(0);
    expect(await read()).toContain('Only you can see this');
    await as('Ann');
    expect(await messages.count()).toBe(1);
    await as('Bob');
    expect(await messages.count()).toBe(2);
    await press('Dismiss message');
    expect(await messages.count()).toBe(1);
  });

  test('a countdown follows the clock, and the turn runs out', async () => {
    const playground = await visit();
    const { type, press, moveClock, messages } = playground;
    await type('/tictactoe start');
    await press(4);
    expect(await messages.first().innerText()).toContain('in 5 minutes');
    await moveClock('minute');
    expect(await messages.first().innerText()).toContain('in 4 minutes');
    await moveClock('hour');
    expect(await messages.first().innerText()).toMatch(/out of time|on time/);
    expect(await freeCells(playground).count()).toBe(0);
  });

  test('a countdown runs by itself', async () => {
    const { type, messages } = await visit();
    await type('/tictactoe start pace:blitz');
    const countdown = messages.first().locator('.markdown time');
    const first = await countdown.innerText();
    expect(first).toMatch(/in \d+ seconds/);
    await countdown.filter({ hasNotText: first }).waitFor();
  });

  test('a command is completed, sent and played by keyboard alone', async () => {
    const playground = await visit();
    const { page, settled, read } = playground;
    const { keyboard } = page;
    const line = () => page.getByRole('combobox', { name: 'Command' }).inputValue();
    await keyboard.type('/sta\nvari');
    await keyboard.press('Tab');
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    expect(await line()).toBe('/tictactoe start variant:4x4 ');
    await keyboard.press('Enter');
    await settled();
    expect([await line(), await read()]).toEqual(['', expect.stringContaining('4x4')]);

    for (let step = 0; step < 8; step++) await keyboard.press('Shift+Tab');
    await keyboard.press('Enter');
    await settled();
    expect(await page.locator('.button:focus').getAttribute('aria-disabled')).toBe('true');
    await keyboard.press('/');
    expect(await line()).toBe('/');
  });

  test('a wrong command says why, stays in the box, and is shown as text', async () => {
    const { page, type, messages } = await visit();
    expect(await type('/<img/src=x>')).toBe('There is no command /<img/src=x>. Type / to see them all.');
    expect(await page.getByRole('combobox', { name: 'Command' }).inputValue()).toBe('/<img/src=x>');
    expect(await type('/tictactoe-admin settings')).toContain('Switch to Mia');
    expect(await messages.count()).toBe(0);
  });

  test("a member's language is for private replies, and the server's for boards", async () => {
    const { speak, type, read, as } = await visit();
    await speak('de');
    await type('/tictactoe resign');
    expect(await read()).toContain('kein Spiel');
    await as('Bob');
    await speak('de', 'server');
    await type('/tictactoe start');
    expect(await read()).toContain('Aufgeben');
  });

  test("a tournament's games are in a thread, which its message leads to", async () => {
    const { page, type, as, press, settled, messages } = await visit();
    await type('/tictactoe tournament');
    for (const name of ['Bob', 'Eve', 'Mia']) await as(name).then(() => press('Join'));
    await press('Start');
    await page.getByRole('button', { name: 'Open thread' }).click();
    await settled();
    expect(await page.locator('[aria-current=true]').innerText()).toContain('Tournament');
    expect(await messages.locator('.row .button').count()).toBeGreaterThanOrEqual(9);
  });

  test('markdown is drawn, and HTML in a message stays text', async () => {
    const playground = await visit();
    const content = '## Title\n-# small\n- **bold** <img src=x> [run](javascript:alert(1))\n```\n<b>\n```\n<t:0:D>';
    const body = (await post(playground, { content })).locator('.body');
    const lines = (await body.innerText()).split(/\n+/);
    expect(lines).toEqual(['Title', 'small', ' • bold <img src=x> run', '<b>', 'January 1, 1970']);
    expect(await body.locator('strong').innerText()).toBe('bold');
    expect(await body.locator('img, a, b').count()).toBe(0);
  });

  test('a row of five wraps inside a card on a phone, and nowhere else', async () => {
    const playground = await visit();
    const button = (custom_id) => ({ type: 2, style: 2, label: '1', custom_id });
    const row = (ids) => ({ type: 1, components: [...ids].map(button) });
    const section = { type: 9, components: [{ type: 10, content: 'Beside' }], accessory: button('z') };
    const components = [row('abcde'), { type: 17, components: [row('fghij'), section] }];
    const message = await post(playground, { flags: COMPONENTS_V2, components });
    const linesPerRow = () =>
      message
        .locator('.row')
        .evaluateAll((rows) => rows.map(({ children }) => new Set([...children].map((each) => each.offsetTop)).size));
    expect((await playground.page.locator('.screen').boundingBox()).width).toBe(390);
    expect(await linesPerRow()).toEqual([1, 2]);
    expect(await message.locator('.section').innerText()).toBe('Beside\n1');
    await playground.show('wide');
    expect(await linesPerRow()).toEqual([1, 1]);
  });

  test('an uploaded picture is shown in its gallery, and a file can be downloaded', async () => {
    const playground = await visit();
    const { page } = playground;
    const png = await page.screenshot({ clip: { x: 0, y: 0, width: 540, height: 540 } });
    const files = [
      new File([png], 'board.png', { type: 'image/png' }),
      new File(['{"games":[]}'], 'export.json', { type: 'application/json' }),
    ];
    const components = [
      { type: 12, items: [{ media: { url: 'attachment://board.png' }, description: 'An empty board' }] },
      { type: 13, file: { url: 'attachment://export.json' } },
    ];
    const attachments = files.map(({ name }, id) => ({ id, filename: name }));
    const message = await post(playground, { flags: COMPONENTS_V2, components, attachments }, files);
    const picture = message.getByAltText('An empty board');
    expect(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBe(540);
    const { width, height } = await picture.boundingBox();
    expect([width < 390, height]).toEqual([true, width]);

    const [download] = await Promise.all([page.waitForEvent('download'), message.getByRole('link').click()]);
    expect(download.suggestedFilename()).toBe('export.json');
    expect(await text(await download.createReadStream())).toBe('{"games":[]}');
  });
});

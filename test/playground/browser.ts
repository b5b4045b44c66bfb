// Drives the playground in Chromium, for the browser tests and the screenshots. It must not import Vitest.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { startPlayground } from '../../playground/server.js';

const onPath = (name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));

export const CHROMIUM =
  process.env.CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].flatMap(onPath).find(existsSync);

const NOON = Date.UTC(2030, 0, 7, 12);

export function launchChromium() {
  if (!CHROMIUM) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its file.');
  return chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * Starts a playground with a seeded bot on a fixed day, and opens it as Ann. Without `browser`, it launches its own.
 * Every method resolves once the bot has finished and the page shows the result.
 */
export async function openPlayground({ width = 'phone', theme = 'dark', seed = 1, scale = 1, browser } = {}) {
  /** The bot's warnings and errors, the requests that Discord would refuse, and the page's exceptions. */
  const problems = [];
  const owner = browser ?? (await launchChromium());
  const server = await startPlayground({ port: 0, seed, startAt: NOON, report: (problem) => problems.push(problem) });
  const page = await owner.newPage({
    viewport: { width: 1180, height: 876 },
    deviceScaleFactor: scale,
    timezoneId: 'UTC',
  });
  page.on('pageerror', (error) => problems.push(error.stack));

  const messages = page.getByRole('article');
  const panel = page.getByRole('complementary');
  const settled = () => page.locator('body[aria-busy=false]').waitFor();
  const click = (locator) => locator.click().then(settled);
  await page.goto(`${server.url}?width=${width}&theme=${theme}`);
  await settled();

  return {
    page,
    messages,
    problems,
    settled,
    discord: server.guild.discord,
    /** Ann, Bob, Eve, or Mia, who is the manager. */
    as: (name) => click(panel.getByRole('button', { name })),
    /** Opens a channel or thread by part of its name. `TicTacToe` is the DM with the bot. */
    open: (name) => click(page.getByRole('navigation').getByRole('button', { name }).last()),
    /** By a `minute`, an `hour` or a `day`. */
    moveClock: (step) => click(panel.getByRole('button', { name: `+1 ${step}` })),
    /** Takes `phone`, `wide`, `light` or `dark`. */
    show: (look) => click(panel.getByRole('button', { name: look })),
    /** Sets the Discord language, such as `de`, of the current `member` or of the `server`. */
    speak: (locale, of = 'member') => panel.locator(`select[name=${of}]`).selectOption(locale).then(settled),

    /** Sends a line such as `/tictactoe start opponent:@Bob`. Resolves to the playground's refusal, or to ''. */
    async type(line) {
      await page.getByRole('combobox', { name: 'Command' }).fill(line);
      await click(page.getByRole('button', { name: 'Send', exact: true }));
      return page.getByRole('alert').innerText();
    },

    /** Presses a button by its label, or a cell by its index, on the newest message that has it. */
    press(target) {
      const button =
        typeof target === 'number'
          ? page.locator('.row:has(.button:nth-child(3)) .button').nth(target)
          : page.getByRole('button', { name: target, exact: true });
      return click(messages.filter({ has: button }).last().locator(button));
    },

    /** The text of the newest message, with the labels of its buttons. */
    read: () => messages.last().innerText(),

    /** Saves a PNG of the `screen`, the newest `message` or the whole `page`. */
    async screenshot(path, part = 'screen') {
      await page.mouse.move(0, 0);
      await page.waitForFunction(() => [...document.images].every((image) => image.complete));
      const target = { page, screen: page.locator('.screen'), message: messages.last() }[part];
      // Without the page's background, the screen's round corners are transparent.
      await page.evaluate(
        (ground) => document.body.style.setProperty('background', ground),
        part === 'screen' ? 'none' : '',
      );
      await target.screenshot({ path, omitBackground: true });
    },

    async close() {
      await (browser ? page : owner).close();
      await server.close();
    },
  };
}

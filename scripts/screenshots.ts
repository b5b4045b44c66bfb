// Makes the README's pictures in docs/images/ from the playground. It needs Chromium: `npm run screenshots`.
import { fileURLToPath } from 'node:url';
import { launchChromium, openPlayground } from '../test/playground/browser.js';

const STYLE = 'picture';

const browser = await launchChromium();

async function shoot(name, { part, ...look }, play) {
  const playground = await openPlayground({ ...look, browser, scale: 1.5 });
  try {
    await play(playground);
    if (playground.problems.length > 0) throw new Error(playground.problems.join('\n'));
    await playground.screenshot(fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url)), part);
    console.log(`Wrote docs/images/${name}.png`);
  } finally {
    await playground.close();
  }
}

/** Starts a game with three rows of buttons, and presses free cells that are spread over them. */
async function playAgainstBot({ type, messages, settled }, options, presses) {
  const refusal = await type(`/tictactoe start style:${STYLE} ${options}`);
  if (refusal) throw new Error(refusal);
  const free = messages.last().locator('.row:nth-child(-n + 3 of .row) [aria-disabled=false]');
  for (let press = 0; press < presses; press++) {
    await free.nth((4 + 5 * press) % (await free.count())).click();
    await settled();
  }
}

try {
  await shoot('playground', { width: 'wide', theme: 'dark', part: 'page' }, (playground) =>
    playAgainstBot(playground, '', 2),
  );
  await shoot('playground-ultimate', { width: 'phone', theme: 'dark' }, (playground) =>
    playAgainstBot(playground, 'variant:ultimate', 18),
  );
  await shoot('playground-puzzle', { width: 'phone', theme: 'light' }, async ({ as, type }) => {
    await as('Mia');
    await type(`/tictactoe-admin settings style:${STYLE}`);
    await as('Ann');
    await type('/tictactoe puzzle');
  });
} finally {
  await browser.close();
}

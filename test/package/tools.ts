import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch.js';
import { npmInstall } from './run.js';

/** Other people's ways to install and run the bot, each from its makers' own package. */
const TOOLS = {
  bun: { bun: '^1.3' },
  pnpm: { pnpm: '^12' },
  'ts-node': { 'ts-node': '^10', typescript: '^5' },
};

/** Installs a tool outside the bot's folder, as a global one would be. Resolves to its command. */
export async function installTool(name) {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ dependencies: TOOLS[name], allowScripts: { [name]: true } }),
  );
  await npmInstall(folder, []);
  return join(folder, 'node_modules/.bin', name);
}

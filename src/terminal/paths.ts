import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';

const PACKAGE = 'tictactoe-bot';

/**
 * Resolves a file argument against the folder in which the command was typed.
 * `npm run` moves to the project's root and leaves that folder in `INIT_CWD`. Every program started
 * under any npm script inherits the variable, so it counts only when the script is one of ours.
 */
export function userPath(file: string, env: NodeJS.ProcessEnv = process.env, cwd: string = process.cwd()): string {
  const root = dirname(createRequire(import.meta.url).resolve(`${PACKAGE}/package.json`));
  const isOurScript = env.npm_package_name === PACKAGE && cwd === root;
  return resolve((isOurScript && env.INIT_CWD) || cwd, file);
}

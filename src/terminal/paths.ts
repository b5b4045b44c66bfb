import { resolve } from 'node:path';
import { PACKAGE, packageFolder } from '../support/package.js';

/**
 * Resolves a file argument against the folder in which the command was typed.
 * `npm run` moves to the project's root and leaves that folder in `INIT_CWD`. Every program started
 * under any npm script inherits the variable, so it counts only when the script is one of ours.
 */
export function userPath(file: string, env: NodeJS.ProcessEnv = process.env, cwd: string = process.cwd()): string {
  const isOurScript = env.npm_package_name === PACKAGE && cwd === packageFolder();
  return resolve((isOurScript && env.INIT_CWD) || cwd, file);
}

import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Resolves to the standard output of a command that must succeed. It inherits the environment, for npm's settings. */
export const run = (cwd, [command, ...args], { input = '', env } = {}) =>
  new Promise((resolve, reject) => {
    const child = execFile(command, args, { cwd, env: { ...process.env, ...env } }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
    // A command that reads nothing may be gone already.
    child.stdin.on('error', () => undefined).end(input);
  });

/** The log level is set, because `npm run --silent` would pass its own on and hide the reason for a failure. */
export const npmInstall = (cwd, args, options) =>
  run(cwd, ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=warn', ...args], options);

/** Installs into an empty project. Without a package.json, npm would look for one in the folders above. */
export function installInto(folder, args) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  return npmInstall(folder, args);
}

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { codeOf, SetupError } from './errors.js';

export const PACKAGE = 'tictactoe-bot';

/** A bundle in CommonJS has no `import.meta`. */
const THIS_FILE: string = import.meta.url ?? __filename;

/** Whether the TypeScript source is running, as it is in tests and under `npm run dev`. */
export const IS_SOURCE = THIS_FILE.endsWith('.ts');

/**
 * The folder with this package's `package.json`. It is found by the package's name, because a host's bundler may have
 * moved this code away from the files that it needs.
 */
export function packageFolder(): string {
  try {
    return dirname(createRequire(THIS_FILE).resolve(`${PACKAGE}/package.json`));
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND') throw error;
    throw new SetupError(
      `${PACKAGE} needs its texts, its worker threads and SQLite as files, which a bundle cannot hold. ` +
        `Install it, from its git URL or a tarball, in the folder where the bundle runs.`,
    );
  }
}

/** The path of a file that the build puts into `dist/`, such as `locales/en.json` or `src/cli.js`. */
export const builtFile = (path: string): string =>
  IS_SOURCE ? join(packageFolder(), path.replace(/\.js$/, '.ts')) : join(packageFolder(), 'dist', path);

/** Loads a dependency from its own folder, out of a bundler's sight. Those with workers or native code need that. */
export const requireInstalled = <Exports>(name: string): Exports =>
  createRequire(join(packageFolder(), 'package.json'))(name);

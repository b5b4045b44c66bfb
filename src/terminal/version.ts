import { createRequire } from 'node:module';

/** The package asks for itself by name, as a relative path would differ between `src/` and `dist/src/`. */
export const version = (): string => createRequire(import.meta.url)('tictactoe-bot/package.json').version;

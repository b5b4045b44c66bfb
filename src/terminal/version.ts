import { createRequire } from 'node:module';

/** `package.json` is required through the package's name, as its relative path differs in `src/` and `dist/src/`. */
export const version = (): string => createRequire(import.meta.url)('tictactoe-bot/package.json').version;

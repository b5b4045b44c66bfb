import { requireInstalled } from '../support/package.js';

export const version = (): string => requireInstalled<{ version: string }>('./package.json').version;

// The worker's entry when the program runs from source: a new thread does not inherit the means to load TypeScript.
import { register } from 'tsx/esm/api';

register();

export default (await import('./worker.ts')).default;

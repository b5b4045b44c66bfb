// This is the worker's entry when the program runs from source. A new thread does not inherit the TypeScript loader.
import { register } from 'tsx/esm/api';

register();

export default (await import('./worker.ts')).default;

// `npm run demo [-- --port N]`
import { parseArgs } from 'node:util';
import { startPlayground } from './server.js';

const DEFAULT_PORT = 3333;
const USAGE = 'Usage: npm run demo [-- --port N]';

function readArguments(): { port: number; help?: boolean } {
  const { values } = parseArgs({ options: { port: { type: 'string' }, help: { type: 'boolean', short: 'h' } } });
  const { port = String(DEFAULT_PORT), help } = values;
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error(`A port is a number up to 65535, not "${port}".`);
  return { port: Number(port), help };
}

function explain({ code, port, message }: Error & { code?: string; port?: number }): string {
  if (code === 'EADDRINUSE') return `Port ${port} is taken. Choose another, or 0 for any that is free.`;
  if (code === 'EACCES') return `This user may not listen on port ${port}. Choose one above 1023.`;
  return message;
}

try {
  const { port, help } = readArguments();
  if (help) {
    console.log(USAGE);
  } else {
    const { url } = await startPlayground({ port, report: console.error });
    console.log(`The playground is open at ${url}\nIts games are kept in memory. Press Ctrl+C to stop it.`);
  }
} catch (error) {
  console.error(`${explain(error as Error)}\n${USAGE}`);
  process.exitCode = 1;
}

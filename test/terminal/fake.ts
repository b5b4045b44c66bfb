import { Readable, Writable } from 'node:stream';

function recorder() {
  const stream = new Writable({
    write(chunk, _encoding, done) {
      stream.text += chunk;
      done();
    },
  });
  return Object.assign(stream, { text: '' });
}

/** A terminal whose input is a text, bytes, or any iterable of chunks. */
export function fakeTerminal(input = '', env = {}) {
  const chunks = typeof input === 'string' || Buffer.isBuffer(input) ? [input] : input;
  return { stdin: Readable.from(chunks, { objectMode: false }), stdout: recorder(), stderr: recorder(), env };
}

export async function run(command, args, input, env) {
  const terminal = fakeTerminal(input, env);
  const code = await command(args, terminal);
  return { code, out: terminal.stdout.text, err: terminal.stderr.text };
}

export const failingOutput = (code) =>
  new Writable({
    write: (_chunk, _encoding, done) => done(Object.assign(new Error(code), { code, syscall: 'write' })),
  });

export function* forever(chunk) {
  while (true) yield chunk;
}

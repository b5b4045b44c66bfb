import { createInterface, type Interface } from 'node:readline';
import { type Terminal, write, writeLines } from './streams.js';

/** Questions and answers, with a person at a keyboard or with a pipe. */
export class Dialogue {
  readonly #stdout: Terminal['stdout'];
  readonly #readline: Interface;
  /** An iterator keeps the lines that arrive before their question, which `readline.question` would lose. */
  readonly #answers: AsyncIterator<string>;
  readonly #isTyped: boolean;
  #isOpen = true;

  constructor({ stdin, stdout }: Terminal) {
    this.#stdout = stdout;
    this.#isTyped = Boolean(stdin.isTTY && stdout.isTTY);
    // At a keyboard, readline closes itself on Ctrl-C and Ctrl-D.
    this.#readline = createInterface({ input: stdin, output: stdout, terminal: this.#isTyped, crlfDelay: Infinity });
    this.#readline.on('error', () => this.close());
    this.#readline.once('close', () => {
      this.#isOpen = false;
    });
    this.#answers = this.#readline[Symbol.asyncIterator]();
  }

  say(...lines: string[]): Promise<void> {
    return writeLines(this.#stdout, lines);
  }

  /** The next line, with full-width characters and spaces made plain, or `undefined` if the player has left. */
  async ask(question: string): Promise<string | undefined> {
    if (this.#isTyped && this.#isOpen) {
      this.#readline.setPrompt(`${question} `);
      this.#readline.prompt();
    } else {
      await write(this.#stdout, `${question} `);
    }
    const { done, value } = await this.#answers.next();
    // No Enter key was echoed to end the question's line.
    if (done || !this.#isTyped) await this.say('');
    return done ? undefined : value.normalize('NFKC').replace(/\s+/g, ' ').trim();
  }

  close(): void {
    this.#readline.close();
  }
}

import { createInterface, type Interface } from 'node:readline';
import { type Terminal, write, writeLines } from './streams.js';

const QUIT_WORDS = ['q', 'quit', 'exit'];

export const isHelp = (answer: string): boolean => answer === 'help' || answer === '?';

/** Asks questions and reads the answers, from a person at a keyboard or from a pipe. */
export class Dialogue {
  readonly #stdout: Terminal['stdout'];
  readonly #readline: Interface;
  /** An iterator keeps the lines that arrive before their question, which `readline.question` would lose. */
  readonly #answers: AsyncIterator<string>;
  readonly #isInteractive: boolean;
  #isOpen = true;

  constructor({ stdin, stdout }: Terminal) {
    this.#stdout = stdout;
    this.#isInteractive = Boolean(stdin.isTTY && stdout.isTTY);
    // At a keyboard, readline closes itself on Ctrl-C and Ctrl-D.
    this.#readline = createInterface({
      input: stdin,
      output: stdout,
      terminal: this.#isInteractive,
      crlfDelay: Infinity,
    });
    this.#readline.on('error', () => this.close());
    this.#readline.once('close', () => {
      this.#isOpen = false;
    });
    this.#answers = this.#readline[Symbol.asyncIterator]();
  }

  say(...lines: string[]): Promise<void> {
    return writeLines(this.#stdout, lines);
  }

  /**
   * Returns the next line in lower case, with its full-width characters and spaces normalized. Returns `undefined` if
   * the player quits, or the input ends.
   */
  async ask(question: string): Promise<string | undefined> {
    if (this.#isInteractive && this.#isOpen) {
      this.#readline.setPrompt(`${question} `);
      this.#readline.prompt();
    } else {
      await write(this.#stdout, `${question} `);
    }
    const { done, value } = await this.#answers.next();
    // The terminal has echoed no Enter key in these cases, so the prompt's line still has to be ended.
    if (done || !this.#isInteractive) await this.say('');
    if (done) return undefined;
    const answer = value.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();
    return QUIT_WORDS.includes(answer) ? undefined : answer;
  }

  close(): void {
    this.#readline.close();
  }
}

import { html, nothing, render } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { readLine, type Suggestion, suggest } from '../command-line.js';
import type { Session } from './session.js';

/** The message box, with its list of suggestions. It follows the ARIA pattern of a combobox. */
export class Composer {
  readonly element = document.createElement('div');
  readonly #session: Session;
  #line = '';
  #isOpen = false;
  /** The suggestion that the arrow keys have gone to. */
  #chosen: number | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.element.className = 'composer';
    session.addEventListener('change', () => this.#draw());
    session.addEventListener('draft', (event) => this.#edit((event as CustomEvent<string>).detail));
    this.#draw();
  }

  focus(): void {
    this.element.querySelector('input')?.focus();
  }

  get #suggestions(): Suggestion[] {
    return this.#isOpen ? suggest(this.#line, this.#session.view) : [];
  }

  /** What Enter takes. Unless the visitor has chosen one, that is nothing once the line is a whole command. */
  get #highlighted(): number | undefined {
    if (this.#suggestions.length === 0) return undefined;
    return this.#chosen ?? ('refusal' in readLine(this.#line, this.#session.view) ? 0 : undefined);
  }

  #edit(line: string): void {
    this.#line = line;
    this.#isOpen = true;
    this.#chosen = undefined;
    this.#session.tell('');
    this.focus();
  }

  #close(): void {
    this.#isOpen = false;
    this.#chosen = undefined;
    this.#draw();
  }

  async #send(): Promise<void> {
    const line = this.#line;
    if (!line.trim()) return;
    this.#line = '';
    this.#close();
    // A refused line comes back to be corrected, unless the visitor has begun another.
    if (!(await this.#session.act({ type: 'command', line }))) this.#line ||= line;
    this.#draw();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const suggestions = this.#suggestions;
    const highlighted = this.#highlighted;
    const taken = suggestions[highlighted ?? 0];
    if (event.key === 'Enter') {
      if (taken && highlighted !== undefined) this.#edit(taken.line);
      else this.#send();
    } else if (event.key === 'Tab' && !event.shiftKey && taken) {
      this.#edit(taken.line);
    } else if (event.key === 'ArrowDown' && taken) {
      this.#choose(((highlighted ?? -1) + 1) % suggestions.length);
    } else if (event.key === 'ArrowUp' && taken) {
      this.#choose((highlighted || suggestions.length) - 1);
    } else if (event.key === 'Escape') {
      this.#close();
    } else {
      return;
    }
    event.preventDefault();
  }

  #choose(index: number): void {
    this.#chosen = index;
    this.#draw();
    this.element.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }

  #draw(): void {
    const { view, notice } = this.#session;
    const suggestions = this.#suggestions;
    const highlighted = this.#highlighted;
    const options = suggestions.map(
      ({ title, detail, line }, index) => html`
        <li id="suggestion-${index}" role="option" aria-selected=${index === highlighted} @click=${() => this.#edit(line)}>
          <b>${title}</b><span>${detail.toLowerCase() === title ? '' : detail}</span>
        </li>`,
    );
    // Pressing the mouse in the list would take the focus from the box, which closes the list before the click.
    const keepFocus = (event: Event): void => event.preventDefault();
    render(
      html`
        <ul id="suggestions" role="listbox" aria-label="Suggestions" tabindex="-1" ?hidden=${options.length === 0}
          @mousedown=${keepFocus}>${options}</ul>
        <p class="notice" role="alert">${notice}</p>
        <div class="box">
          <button class="round" aria-label="Show the commands" @click=${() => this.#edit('/')}>/</button>
          <input role="combobox" aria-label="Command" aria-controls="suggestions" aria-autocomplete="list"
            aria-expanded=${options.length > 0}
            aria-activedescendant=${highlighted === undefined ? nothing : `suggestion-${highlighted}`}
            placeholder="Type / for commands, as ${view.me.name}" autocomplete="off" autocapitalize="off"
            spellcheck="false" .value=${live(this.#line)}
            @input=${(event: Event) => this.#edit((event.target as HTMLInputElement).value)}
            @keydown=${(event: KeyboardEvent) => this.#onKey(event)} @blur=${() => this.#close()} />
          <button class="round send" aria-label="Send" @click=${() => this.#send()}>↑</button>
        </div>`,
      this.element,
    );
  }
}

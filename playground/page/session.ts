import type { Action, Ping, Refused, View } from '../view.js';

const UNREACHABLE = 'The playground has stopped. Start it again with npm run demo.';

/** What a tab remembers in its address, so that it survives a reload and two tabs can be two members. */
type Preference = 'member' | 'channel' | 'width' | 'theme';

/** One tab's state, and its line to the server. It dispatches `change` when the page should be drawn again. */
export class Session extends EventTarget {
  view: View;
  /** Why the last action was refused. */
  notice = '';
  /** The ids of the private messages that were dismissed. */
  readonly dismissed = new Set<string>();
  /** The actions that the bot has not finished with. */
  readonly pending = new Set<Action>();
  readonly #query = new URLSearchParams(location.search);
  readonly #seenPings = new Set<string>();
  #receivedAt = performance.now();
  #loading: Promise<void> = Promise.resolve();
  #isLoadQueued = false;
  #navigations = 0;

  static async open(): Promise<Session> {
    return new Session(await (await fetch(`/view${location.search}`)).json());
  }

  private constructor(view: View) {
    super();
    this.view = view;
    const changes = new EventSource('/changes');
    changes.onmessage = () => this.#reload();
    changes.onerror = () => this.tell(UNREACHABLE);
  }

  get isBusy(): boolean {
    return this.pending.size > 0 || this.#navigations > 0;
  }

  get width(): string {
    return this.#query.get('width') === 'phone' ? 'phone' : 'wide';
  }

  get theme(): string {
    return this.#query.get('theme') ?? (matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark');
  }

  /** The time by the playground's clock. */
  now(): number {
    return this.view.now + performance.now() - this.#receivedAt;
  }

  unreadPings(memberId: string): Ping[] {
    return this.view.pings.filter((ping) => ping.memberId === memberId && !this.#seenPings.has(keyOf(ping)));
  }

  async choose(preference: Preference, value: string): Promise<void> {
    this.#query.set(preference, value);
    history.replaceState(null, '', `?${this.#query}`);
    this.#navigations++;
    this.tell('');
    await this.#reload();
    this.#navigations--;
    this.#changed();
  }

  /** Resolves to whether it was carried out. */
  async act(action: Action): Promise<boolean> {
    this.pending.add(action);
    this.tell('');
    const { refusal = '' }: Partial<Refused> = await fetch(`/action?${this.#query}`, {
      method: 'POST',
      body: JSON.stringify(action),
    }).then(
      (response) => response.json(),
      () => ({ refusal: UNREACHABLE }),
    );
    await this.#reload();
    this.pending.delete(action);
    this.tell(refusal);
    return !refusal;
  }

  /** Opens a channel, and scrolls to a message in it. */
  async jumpTo(channelId: string, messageId?: string): Promise<void> {
    await this.choose('channel', channelId);
    const message = document.getElementById(`message-${messageId}`);
    message?.scrollIntoView({ block: 'center' });
    message?.focus({ preventScroll: true });
  }

  /** Puts the start of a command into the message box. */
  draft(line: string): void {
    this.dispatchEvent(new CustomEvent('draft', { detail: line }));
  }

  dismiss(messageId: string): void {
    this.dismissed.add(messageId);
    this.#changed();
  }

  tell(notice: string): void {
    this.notice = notice;
    this.#changed();
  }

  /** Views are loaded one at a time, so an old one never replaces a newer. A burst of changes shares one load. */
  #reload(): Promise<void> {
    if (!this.#isLoadQueued) this.#loading = this.#loading.then(() => this.#load());
    this.#isLoadQueued = true;
    return this.#loading;
  }

  async #load(): Promise<void> {
    this.#isLoadQueued = false;
    try {
      this.view = await (await fetch(`/view?${this.#query}`)).json();
    } catch {
      return this.tell(UNREACHABLE);
    }
    this.#receivedAt = performance.now();
    const { me, channel, pings } = this.view;
    for (const ping of pings) {
      if (ping.memberId === me.id && ping.channelId === channel.id) this.#seenPings.add(keyOf(ping));
    }
    this.tell(this.notice === UNREACHABLE ? '' : this.notice);
  }

  #changed(): void {
    this.dispatchEvent(new Event('change'));
  }
}

const keyOf = ({ memberId, messageId }: Ping): string => `${memberId} ${messageId}`;

import { pick } from '../../dist/src/opponents/random.js';
import { DEADLINE_MS } from '../../test/fake-discord/interaction.js';
import { gridOf, textOf } from '../../test/fake-discord/view.js';
import { boardOf, freeCellsOf, isOver, marksOn } from './classic.js';

/** The people of a classic tournament, who play at random and without a pause on every board that is posted. */
export class Entrants {
  readonly people;
  /** Each board as it was posted. A post that Discord recognised by its nonce is here once. */
  readonly boards = new Map();
  /** The other messages that the bot posted. */
  readonly notices = new Map();
  /** Clicks that were not shown within Discord's deadline, and had to be repeated. */
  failed = 0;
  /** Is called when Discord has created a board, before the bot is told so. */
  onBoard = (): void => undefined;
  readonly #discord;
  #isStopped = false;

  constructor(discord, channel, count: number) {
    this.#discord = discord;
    this.people = Array.from({ length: count }, (_, index) => discord.person(`p${index}`, channel));
    discord.api.intercept((call, carryOut) => {
      if (call.method !== 'POST' || !/^\/channels\/\d+\/messages$/.test(call.path)) return undefined;
      const reply = carryOut();
      if (reply.status === 200) this.#see(reply.body);
      return reply;
    });
  }

  /** X and O. */
  playersOf(board) {
    const [x, o] = textOf(board).match(/(?<=<@)\d+/g) ?? [];
    return [x, o].map((userId) => this.people.find(({ id }) => id === userId));
  }

  stop(): void {
    this.#isStopped = true;
  }

  #see(message): void {
    if (gridOf(message).length === 0) {
      this.notices.set(message.id, message);
      this.#discord.emit('notice');
    } else if (!this.boards.has(message.id)) {
      this.boards.set(message.id, message);
      this.onBoard();
      this.#play(message);
    }
  }

  async #play(posted): Promise<void> {
    const discord = this.#discord;
    const players = this.playersOf(posted).map((person) => person.in(discord.channels.get(posted.channel_id)));
    const current = (): string => boardOf(discord.messages.latest(posted));
    for (let board = current(); !isOver(board) && !this.#isStopped; board = current()) {
      players[marksOn(board) % 2].click(discord.messages.latest(posted), pick(freeCellsOf(board), Math.random));
      if (!(await discord.until(posted.id, () => marksOn(current()) > marksOn(board), DEADLINE_MS))) this.failed++;
    }
  }
}

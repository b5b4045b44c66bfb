import { upTo } from '../../src/rules/board.js';
import { gridOf, isClosed, isPrivate, pingedBy, textOf } from '../fake-discord/view.js';
import { O_WINS, pressAll, privately, publicly, X_WINS } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

/** A classic tournament that `count` people have joined. They are named p0, p1, …, and p0 organises. */
export async function openTournament(count, options = {}, { traits, ...worldOptions } = {}) {
  const scene = await startWorld(worldOptions);
  const { world, discord } = scene;
  const table = discord.table(traits);
  const { channel } = table;
  const people = upTo(count).map((index) => discord.person(`p${index}`, channel));
  const lobby = await publicly(people[0].type('tictactoe tournament', { variant: 'classic', ...options }));
  await Promise.all(people.map((person) => privately(person.press(lobby, 'Join'))));

  const thread = () => discord.channels.get(lobby.id);
  /** The public messages of the channel, and then those of the thread. */
  const posts = () => [channel, { id: lobby.id }].flatMap((c) => discord.messages.in(c)).filter((m) => !isPrivate(m));
  const boards = () => posts().filter((message) => gridOf(message).length > 0);
  const openBoards = () => boards().filter((board) => !isClosed(board));
  /** X and O, in the channel of their board. */
  const playersOf = (board) =>
    [...textOf(board).matchAll(/<@(\d+)>/g)]
      .slice(0, 2)
      .map(([, id]) => people.find((person) => person.id === id).in(discord.channels.get(board.channel_id)));
  const indexOf = ({ id }) => people.findIndex((person) => person.id === id);

  /** Whoever comes first in `people` wins. */
  async function play(board) {
    const [x, o] = playersOf(board);
    await pressAll([x, o], board, indexOf(x) < indexOf(o) ? X_WINS : O_WINS);
  }

  return {
    ...scene,
    ...table,
    ...{ people, lobby, thread, posts, boards, openBoards, playersOf, play },
    boardOf: (person) => openBoards().find((board) => textOf(board).includes(person.mention)),
    saying: (pattern) => posts().filter((message) => message.id !== lobby.id && pattern.test(textOf(message))),
    pinged: (message) => pingedBy(message).map((id) => `p${indexOf({ id })}`),
    /** The text of the tournament's message, once the edit that it is waiting for has been made. */
    async overview() {
      await world.pass(3);
      return textOf(discord.messages.latest(lobby));
    },
    async start() {
      await privately(people[0].press(lobby, 'Start'));
      await world.pass(3);
    },
    async playOut() {
      while (openBoards().length > 0) await play(openBoards()[0]);
    },
  };
}

export async function startTournament(...settings) {
  const tournament = await openTournament(...settings);
  await tournament.start();
  return tournament;
}

export const rowsIn = (text) => text.split('\n').filter((line) => line.startsWith('**#'));

export const titlesOf = async (person) =>
  Number(/Tournaments won: (\d+)/.exec(textOf(await person.type('tictactoe stats')))?.[1] ?? 0);

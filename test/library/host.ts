// A host bot in this process: a real discord.js Client against the fake Discord. All ends with the test.
import { once } from 'node:events';
import { Client } from 'discord.js';
import { expect, onTestFinished } from 'vitest';
import { createTicTacToe } from '../../src/index.js';
import { textOf } from '../fake-discord/view.js';
import { startDiscord } from '../support/program.js';

/** An `end` event that a process was delivering when it died is delivered again once this long a lease has run out. */
export const PAST_THE_LEASE_MS = 11_000;

export const MENU = 'Challenge to tic-tac-toe';

export function newClient(discord, options) {
  const client = new Client({ intents: [], rest: { api: discord.url }, ...options });
  onTestFinished(() => client.destroy());
  return client;
}

export async function logIn(discord, client = newClient(discord)) {
  await Promise.all([once(client, 'clientReady'), client.login(discord.token)]);
  return client;
}

export const registered = (discord, name = 'tictactoe') =>
  discord.until('registered', () => discord.commands.all.find((command) => command.name === name));

/** Registers commands as a host would have, earlier on. */
export function preregister(discord, ...commands) {
  for (const command of commands) {
    discord.commands.route('POST', undefined, JSON.parse(JSON.stringify({ description: 'Of the host', ...command })));
  }
}

/** Writes an ordinary message, and resolves to the bot's next message in that channel. */
export function answerTo(discord, person, ...words) {
  const answer = discord.messages.next(person.channel);
  person.say(...words);
  return answer;
}

/** Keeps what it is told, and can be waited on. */
function recorder(discord) {
  const all = [];
  const add = (entry) => {
    all.push(entry);
    discord.emit('recorded');
  };
  return { all, add, until: (test = () => true) => discord.until('recorded', () => all.find(test)) };
}

/** Fails the test if anything is logged as a warning or an error that `logged` did not wait for. */
export async function newGame(discord, options) {
  const log = recorder(discord);
  const expected = [];
  const logger = { debug() {}, info() {}, warn: log.add, error: log.add };
  const ticTacToe = await createTicTacToe({ database: ':memory:', logger, ...options });
  onTestFinished(async () => {
    await ticTacToe.close();
    expect(log.all.filter((line) => !expected.some((pattern) => pattern.test(line)))).toEqual([]);
  });
  const logged = (pattern) => {
    expected.push(pattern);
    return log.until((line) => pattern.test(line));
  };
  const listen = (name) => {
    const events = recorder(discord);
    ticTacToe.on(name, events.add);
    return events;
  };
  return { ticTacToe, logged, listen, log: log.all };
}

/** Writing the commands reads every language, so hosts that reword nothing share them. */
let usualCommands = null;

function commandsOf(ticTacToe, { command, texts, locales }) {
  if (command || texts || locales) return ticTacToe.commands;
  usualCommands ??= ticTacToe.commands;
  return usualCommands;
}

/** A logged-in host with a command of its own, `/duel`. With `isAttached: false` the test does the routing. */
export async function startHost({ discord: given, isAttached = true, ...options } = {}) {
  const discord = given ?? (await startDiscord());
  const table = discord.table();
  const game = await newGame(discord, options);
  const { ticTacToe } = game;
  preregister(discord, { name: 'duel' }, ...commandsOf(ticTacToe, options).filter(({ type }) => type === 1));
  const client = await logIn(discord);
  if (isAttached) ticTacToe.attach(client, { register: false });

  /** Resolves to both ends of what `act` does: the host's interaction, and Discord's. */
  async function receive(act) {
    const arrival = once(client, 'interactionCreate');
    const sent = act();
    return { sent, interaction: (await arrival)[0] };
  }

  async function duel(person, startOptions) {
    const { sent, interaction } = await receive(() => person.command('duel'));
    const info = await ticTacToe.start(interaction, startOptions);
    return { info, interaction, board: await sent.reply() };
  }

  return { discord, client, receive, duel, ...game, ...table };
}

/** Resolves to the first board of a game in which `x` moves first. */
export async function seat(x, o) {
  return o.press(await x.type('tictactoe start', { opponent: o, first: 'me' }), 'Accept');
}

export const X_WINS = [0, 3, 1, 4, 2];
export const DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8];

export async function playOut(board, players, cells) {
  let latest = board;
  for (const [ply, cell] of cells.entries()) latest = await players[ply % 2].press(board, cell);
  return latest;
}

export const boardSays = (discord, board, pattern) =>
  discord.messages.until(board, (message) => pattern.test(textOf(message)));

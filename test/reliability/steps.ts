// The things that can happen to a bot, as fast-check arbitraries. Each is `{ run(scene) }`, and prints as itself.
import fc from 'fast-check';
import { isCallback } from '../fake-discord/api.js';
import {
  ALREADY_ACKNOWLEDGED,
  BAD_GATEWAY,
  DROPPED,
  RATE_LIMITED,
  UNKNOWN_INTERACTION,
} from '../fake-discord/errors.js';
import { buttonsOf, textOf } from '../fake-discord/view.js';

export const CHANNELS = 3;
export const PEOPLE = 3;

const FAULTS = { UNKNOWN_INTERACTION, ALREADY_ACKNOWLEDGED, RATE_LIMITED, BAD_GATEWAY, DROPPED };

const step = (name, fields, run) =>
  fc.record(fields).map((values) => ({
    run: (scene) => run(scene, values),
    toString: () => `${name}(${Object.entries(values).map(([key, value]) => `${key}: ${value}`)})`,
  }));

const weighted = (...entries) => fc.oneof(...entries.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const nth = (items, index) => items.at(-1 - (index % items.length));
const place = { where: fc.nat(CHANNELS - 1), who: fc.nat(PEOPLE - 1) };
const enabledOn = (message) => buttonsOf(message).filter(({ disabled }) => !disabled);
const choicesOn = (message) => enabledOn(message).filter(({ custom_id }) => /:(cell|accept)/.test(custom_id));

const start = step(
  'start',
  {
    ...place,
    against: fc.constantFrom('bot', 'next', 'anyone'),
    variant: fc.constantFrom('classic', 'misere', 'vanishing'),
    first: fc.constantFrom('me', 'opponent'),
    pace: fc.constantFrom('normal', 'normal', 'normal', 'blitz', 'slow'),
  },
  ({ people }, { where, who, against, ...options }) => {
    const opponent = { bot: {}, next: { opponent: people[where][(who + 1) % PEOPLE] }, anyone: { open: true } }[
      against
    ];
    return people[where][who].type('tictactoe start', { ...opponent, ...options });
  },
);

const typed = step(
  'type',
  { ...place, name: fc.constantFrom('move', 'move', 'move', 'board', 'resign', 'games'), cell: fc.nat(8) },
  ({ people }, { where, who, name, cell }) => {
    const options = name === 'move' ? { row: 1 + Math.floor(cell / 3), column: 1 + (cell % 3) } : {};
    return people[where][who].type(`tictactoe ${name}`, options);
  },
);

const end = step('end', place, ({ people }, { where, who }) => people[where][who].type('tictactoe-admin end'));

/** Anyone clicks anything, on any copy that was ever shown. */
const anyClick = step('click', { ...place, age: fc.nat(12), button: fc.nat(12) }, (scene, values) => {
  const person = scene.people[values.where][values.who];
  const shown = [...scene.discord.interactions.values()].map((interaction) => interaction.shown);
  const copies = shown.filter((copy) => copy?.channel_id === person.channel.id && enabledOn(copy).length > 0);
  const copy = nth(copies, values.age);
  return copy && person.click(copy, nth(enabledOn(copy), values.button)).reply();
});

/** Whoever a message waits for does what it asks, so that games get somewhere. */
const sensibleClick = step('play', { ...place, button: fc.nat(8) }, ({ discord, people }, { where, who, button }) => {
  const isWaiting = (message) => /to move, as|The offer ends/.test(textOf(message)) && choicesOn(message).length > 0;
  const message = nth(discord.messages.in(people[where][who].channel).filter(isWaiting), who);
  if (!message) return undefined;
  const [, id] = /<@(\d+)>(?: to move| to tic-tac-toe| a rematch)/.exec(textOf(message)) ?? [];
  const person = people[where].find((candidate) => candidate.id === id) ?? people[where][who];
  return person.click(message, nth(choicesOn(message), button)).reply();
});

const act = weighted([4, start], [3, typed], [6, anyClick], [14, sensibleClick], [1, end]);

const atOnce = step('atOnce', { first: act, second: act }, (scene, { first, second }) =>
  Promise.all([first.run(scene), second.run(scene)]),
);

const twice = step('twice', { same: act }, (scene, { same }) => Promise.all([same.run(scene), same.run(scene)]));

const failing = step(
  'failing',
  { fault: fc.constantFrom(...Object.keys(FAULTS)), isApplied: fc.boolean(), during: act },
  async (scene, { fault, isApplied, during }) => {
    const strike = (call) => isCallback(call) && scene.struck.add(call.path.split('/')[2]);
    const mayBeApplied = !['UNKNOWN_INTERACTION', 'RATE_LIMITED'].includes(fault);
    const recover = scene.discord.api.fail(strike, FAULTS[fault], { isApplied: isApplied && mayBeApplied });
    await during.run(scene);
    recover();
    // A post whose response was lost is looked for once Discord can no longer be about to take it.
    await scene.world.pass(4);
  },
);

const wait = step(
  'wait',
  { seconds: fc.constantFrom(1, 5, 119, 299, 300), runsJobs: fc.boolean() },
  ({ world }, values) => world.pass(values.seconds, values),
);

const restart = step('restart', { downSeconds: fc.constantFrom(0, 200, 2000) }, ({ world }, values) =>
  world.restart(values),
);

export const anyStep = weighted([20, act], [4, atOnce], [2, twice], [3, failing], [2, wait], [1, restart]);

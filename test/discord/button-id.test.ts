import fc from 'fast-check';
import { expect, test } from 'vitest';
import { registry } from '../../commands/index.js';
import { allOf } from '../../src/discord/feature.js';
import { slotsOf } from '../../src/discord/screens/button.js';
import { positionAfter } from '../../src/rules/position.js';

const KINDS = new Map(allOf(registry, 'buttons').map(({ kind }) => [kind.action, kind]));

function read(customId) {
  const slots = slotsOf(customId);
  return slots && KINDS.get(slots.action)?.read(slots);
}

const ID = '1234567890123456789';
const [GAME, CLICK] = [{ gameId: ID }, { gameId: ID, ply: 3 }];
const position = positionAfter('classic', [4, 0]);
const restart = { place: 'thread', variant: '4x4', opponent: 'hard', mark: 'X', pace: 'blitz', rated: false };

/** Ids as the releases wrote them, with what they mean. Posted buttons live for ever, so this list only grows. */
const RELEASED = [
  ...['back', 'resign', 'hint', 'accept', 'decline', 'cancel', 'rematch', 'harder', 'easier', 'review'].map(
    (action) => [`${ID}:3:${action}`, CLICK],
  ),
  ...['concede', 'reveal', 'show', 'quit'].map((action) => [`${ID}:0:${action}`, GAME]),
  [`${ID}:3:cell.0`, { ...CLICK, cell: 0 }],
  [`${ID}:3:cell.80`, { ...CLICK, cell: 80 }],
  [`${ID}:3:box.8`, { ...CLICK, box: 8 }],
  [`${ID}:3:more.4x4_easy`, { ...CLICK, played: { variant: '4x4', level: 'easy' } }],
  ['0:0:new.ultimate_open', { choice: { variant: 'ultimate', level: 'open' } }],
  ['0:0:start.thread_4x4_hard_X_blitz_0', { givesUp: '0', restart }],
  [
    `${ID}:0:start.private_vanishing_${ID}_O_normal_1`,
    {
      givesUp: ID,
      restart: { place: 'private', variant: 'vanishing', opponent: ID, mark: 'O', pace: 'normal', rated: true },
    },
  ],
  [`7:0:switch.accept_${ID}`, { givesUp: '7', other: { way: 'accept', gameId: ID } }],
  [`7:0:switch.rematch_${ID}`, { givesUp: '7', other: { way: 'rematch', gameId: ID } }],
  ['0:2:games.here', { page: 2, scope: 'here' }],
  ['0:0:games.everywhere', { page: 0, scope: 'everywhere' }],
  [`${ID}:3:moves`, GAME],
  ...['previous', 'next', 'mistake', 'number'].map((via) => [`${ID}:3:step.${via}`, { ...GAME, number: 3, via }]),
  ['0:0:practice.classic_Dw', { position }],
  ['0:8:practicecell.classic_Dw', { position, cell: 8 }],
  ['0:5:practicebox.classic_Dw', { position, box: 5 }],
  ['0:0:practiceback.classic_Dw', { position }],
  ['21915:0:solve', { day: 21915 }],
  ['21915:2:puzzle.24', { day: 21915, ply: 2, cell: 24 }],
  ['21915:3:share', { day: 21915 }],
  ...['join', 'leave', 'confirmLeave', 'start', 'cancel', 'confirmCancel', 'status'].map((control) => [
    `${ID}:0:tournament.${control}`,
    { tournamentId: ID, control },
  ]),
  ...['4x4', 'month', 'puzzle'].map((board) => [`${ID}:2:page.${board}`, { callerId: ID, page: 2, board }]),
  ...['start', 'commands', 'variants'].map((page) => [`0:0:help.${page}`, { page }]),
  ['0:2:raise', { count: 2 }],
  [`${ID}:0:forget`, { userId: ID }],
  [`${ID}:0:abandon.0123456789ab`, { userId: ID, games: '0123456789ab' }],
  [`${ID}:0:clear`, { userId: ID }],
  ['0:1:dismiss', { index: 1 }],
].map(([id, values]) => [`ttt1:${id}`, values]);

test.each(RELEASED)('the released button %s keeps its meaning', (customId, values) => {
  expect(read(customId)).toEqual(values);
});

test('that list has all 38 released actions, and no two handlers claim one action', () => {
  expect(new Set(RELEASED.map(([customId]) => slotsOf(customId).action)).size).toBe(38);
  expect(KINDS.size).toBe(allOf(registry, 'buttons').length);
});

/** A released id with any subject and number. */
const anyId = fc
  .tuple(fc.constantFrom(...RELEASED), fc.bigInt(0n, 2n ** 52n), fc.nat(999_999))
  .map(([[customId], subject, number]) => customId.replace(/:\d+:\d+/, `:${subject}:${number}`));

const rewritten = (customId) => KINDS.get(slotsOf(customId).action).id(read(customId));

test('an id fits in 100 characters, and is read back as it was written', () => {
  fc.assert(
    fc.property(anyId, (customId) => {
      expect(rewritten(customId).length).toBeLessThanOrEqual(100);
      expect(read(rewritten(customId))).toEqual(read(customId));
    }),
    { numRuns: 1000 },
  );
});

test('a damaged id is refused, unless it is exactly some other id', () => {
  const junk = fc.string({ unit: fc.constantFrom(...'019:.-e \n\0x٣'), maxLength: 3 });
  fc.assert(
    fc.property(anyId, fc.nat(50), fc.nat(3), junk, (id, at, cut, inserted) => {
      const damaged = id.slice(0, at) + inserted + id.slice(at + cut);
      if (!read(damaged)) return;
      const { subject, number, action, argument } = slotsOf(damaged);
      expect(`ttt1:${BigInt(subject)}:${Number(number)}:${action}${argument ? `.${argument}` : ''}`).toBe(damaged);
      // Base 64 has spare bits, so a position can be written in more than one way.
      if (!action.startsWith('practice')) expect(slotsOf(rewritten(damaged)).argument).toBe(argument);
    }),
    { numRuns: 5000 },
  );
});

test.each(['', 'ttt1:1:0:cell', 'ttt1:1:0:cell.81', 'ttt1:1:-1:hint', 'ttt1:1:0:hint.1', 'ttt1:1:0:constructor'])(
  '"%s" is refused',
  (customId) => expect(read(customId)).toBeUndefined(),
);

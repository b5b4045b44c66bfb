import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTIONS, parseButtonId, writeButtonId } from '../../src/discord/screens/button-id.js';
import { VARIANTS } from '../../src/rules/variants.js';

const numberUpTo = (most) => fc.nat(most).map(String);
const newGames = fc.constantFrom('4x4_easy', 'ultimate_open');
const ARGUMENTS = {
  cell: numberUpTo(80),
  box: numberUpTo(8),
  puzzle: numberUpTo(24),
  tournament: fc.constantFrom('join', 'confirmCancel'),
  step: fc.constantFrom('previous', 'next', 'mistake', 'number'),
  more: newGames,
  new: newGames,
  ...Object.fromEntries(['', 'cell', 'box', 'back'].map((kind) => [`practice${kind}`, fc.constant('ultimate_a-Z_9')])),
  start: fc.constantFrom(`private_vanishing_${'9'.repeat(20)}_O_normal_1`, 'here_4x4_hard_X_blitz_0'),
  switch: fc.constant(`rematch_${'9'.repeat(20)}`),
  abandon: fc.constant('0123456789ab'),
  help: fc.constantFrom('start', 'commands', 'variants'),
  games: fc.constantFrom('here', 'everywhere'),
  page: fc.constantFrom(...VARIANTS),
};

const anyId = fc.constantFrom(...ACTIONS).chain((action) =>
  fc.record({
    subject: fc.bigInt(0n, 2n ** 64n - 1n).map(String),
    ply: fc.nat(999_999),
    action: fc.constant(action),
    argument: ARGUMENTS[action] ?? fc.constant(undefined),
  }),
);

test('an id fits in 100 characters, and is read back as it was written', () => {
  fc.assert(
    fc.property(anyId, (id) => {
      expect(writeButtonId(id).length).toBeLessThanOrEqual(100);
      expect(parseButtonId(writeButtonId(id))).toEqual(id);
    }),
    { numRuns: 1000 },
  );
});

test('a damaged id is refused, unless it is exactly some other id', () => {
  const junk = fc.string({ unit: fc.constantFrom(...'019:.-e \n\0x٣'), maxLength: 3 });
  fc.assert(
    fc.property(anyId.map(writeButtonId), fc.nat(50), fc.nat(3), junk, (id, at, cut, inserted) => {
      const damaged = id.slice(0, at) + inserted + id.slice(at + cut);
      const read = parseButtonId(damaged);
      expect(read ? writeButtonId(read) : damaged).toBe(damaged);
    }),
    { numRuns: 5000 },
  );
});

// Posted buttons live for ever, so this list only grows.
test.each([
  ...['cell.0', 'cell.80', 'box.8', 'back', 'resign', 'hint', 'accept', 'decline', 'cancel', 'rematch', 'harder'],
  ...['review', 'step.previous', 'step.next', 'step.mistake', 'page.4x4', 'raise', 'forget', 'clear', 'dismiss'],
])('the released button %s is still read', (ending) => {
  const [action, argument] = ending.split('.');
  const subject = '1234567890123456789';
  expect(parseButtonId(`ttt1:${subject}:3:${ending}`)).toEqual({ subject, ply: 3, action, argument });
});

test.each(['', 'ttt1:1:0:cell', 'ttt1:1:0:cell.81', 'ttt1:1:-1:hint', 'ttt1:1:0:hint.1', 'ttt1:1:0:constructor'])(
  '"%s" is refused',
  (customId) => expect(parseButtonId(customId)).toBeUndefined(),
);

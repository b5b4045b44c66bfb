import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainText } from '../../src/discord/screens/parts.js';
import { cleanName } from '../../src/records/leaderboards.js';

const TRICKS = [
  ...['**', '__', '~~', '||', '`', '```', '\\', '# ', '-# ', '> ', '- ', '1. ', '\n', '\r', '\u2028', '\0', '\ud83d'],
  ...['<@123456789012345678>', '<@&1>', '<#1>', '</x:1>', '<t:1:R>', '<:x:1>', ':x:', '@everyone', '{points}', '$&'],
  ...['https://a.test', 'discord.gg/x', '[a](b)', '\u202e', '\u2067', '\u2069', '\u200f', '\u061c', 'שלום', 'a', ' '],
];

const anyName = fc.string({ unit: fc.oneof(fc.constantFrom(...TRICKS), fc.string({ unit: 'binary', maxLength: 2 })) });

test('any name is shown as written, on one line, with no markup and no change of direction left open', () => {
  fc.assert(
    fc.property(anyName, (given) => {
      const name = cleanName(given);
      fc.pre(name !== undefined);
      expect(cleanName(name)).toBe(name);
      expect([...name].length).toBeLessThanOrEqual(32);
      const shown = plainText(name).replace(/^\u2068(.*)\u2069$/s, '$1');
      // Discord reads a backslash and the sign after it as that sign alone.
      const escapes = /\\([^0-9A-Za-z\s])/g;
      expect(shown.replace(escapes, '$1')).toBe(name);
      expect(shown.replace(escapes, '')).toMatch(/^[0-9A-Za-z \u00a0-\u{10ffff}]*$/u);
      expect(shown).not.toMatch(/[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/);
      expect(shown.isWellFormed()).toBe(true);
    }),
    { numRuns: 1000 },
  );
});

test('ordinary names are left alone, and one that runs from right to left is set apart', () => {
  for (const name of ['Ann Lee', 'Zoë', '山田', '👩‍👩‍👧 1']) expect(plainText(cleanName(name))).toBe(name);
  expect(plainText('שלום')).toBe('\u2068שלום\u2069');
});

test.each(['', ' ', '\u202e', '\u3164\u200b', '\u2800'])('%j is no name', (name) => {
  expect(cleanName(name)).toBeUndefined();
});

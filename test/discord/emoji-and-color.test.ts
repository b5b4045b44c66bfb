import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseColor, parseEmoji, writeColor } from '../../src/discord/screens/theme.js';

test('a colour is the same in every spelling', () => {
  const spellings = [
    (text) => text,
    (text) => ` ${text.toUpperCase()} `,
    (text) => text.slice(1),
    (text) => text.replace('#', '0x'),
    (text) => text.replace(/./g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0)),
  ];
  fc.assert(
    fc.property(fc.nat(0xffffff), fc.constantFrom(...spellings), (color, spell) => {
      expect(parseColor(spell(writeColor(color)))).toBe(color);
    }),
  );
  expect(parseColor('#f80')).toBe(0xff8800);
});

test.each(['', '255', '#ff88', '#ff88001', '#gg8800', 'red'])('"%s" is no colour', (typed) => {
  expect(parseColor(typed)).toBeUndefined();
});

test.each([
  [' 🐱 ', '🐱'],
  ['👍🏽', '👍🏽'],
  ['🇧🇷', '🇧🇷'],
  ['❤', '❤\uFE0F'],
  ['⭕\uFE0F', '⭕'],
  ['<a:spin:123456789012345678>', '<a:spin:123456789012345678>'],
  ...['', 'X', '1', ':cat:', '🐱🐱', '🐱 @everyone', '<:x:1>'].map((typed) => [typed, undefined]),
])('"%s" as an emoji is %s', (typed, emoji) => {
  expect(parseEmoji(typed)).toBe(emoji);
});

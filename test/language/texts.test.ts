import { expect, test } from 'vitest';
import { Languages, readTexts } from '../../src/language/languages.js';
import { CommandMentions, PLACEHOLDER, translatorOf } from '../../src/language/translator.js';

const languages = new Languages();
const english = readTexts('en');

const formsOf = (text) => (typeof text === 'string' ? [text] : Object.values(text));
const namesIn = (form) => [...new Set(form.match(PLACEHOLDER))].sort();

test('the promised languages are there', () => {
  const promised = 'de en es fr id it ja ko nl pl pt-BR ru th tr vi zh-CN zh-TW'.split(' ');
  expect(languages.codes).toEqual(expect.arrayContaining(promised));
});

test.each(languages.codes)('%s has every key, with the placeholders of English', (code) => {
  const texts = readTexts(code);
  expect(Object.keys(texts).sort()).toEqual(Object.keys(english).sort());
  for (const [key, text] of Object.entries(texts)) {
    for (const form of formsOf(text)) expect(namesIn(form), key).toEqual(namesIn(formsOf(english[key]).at(-1)));
  }
});

test.each(languages.codes)('%s has the plural forms that its grammar asks for', (code) => {
  const rules = new Intl.PluralRules(code);
  const needed = [...new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)))];
  const counted = Object.entries(readTexts(code)).filter(([key]) => typeof english[key] !== 'string');
  for (const [key, text] of counted) {
    const forms = typeof text === 'string' ? ['other'] : Object.keys(text);
    expect(forms, key).toEqual(expect.arrayContaining([...needed, 'other']));
  }
});

test('a count picks its plural form', () => {
  const games = (count) => languages.translator('ru')('leaderboard.games', { count });
  expect([1, 2, 5, 21].map(games)).toEqual(['1 игра', '2 игры', '5 игр', '21 игра']);
});

test.each([
  ['es-419', 'es'],
  ['pt_PT.UTF-8', 'pt-BR'],
  ['zh-TW', 'zh-TW'],
  ['zh_HK.UTF-8', 'zh-TW'],
  ['zh-SG', 'zh-CN'],
  ['en-GB', 'en'],
  ['fi', undefined],
  ['../package', undefined],
])('the locale %s is served by %s', (locale, code) => {
  expect(languages.find(locale)).toBe(code);
});

test("one bot's rewording does not reach another in the same process", () => {
  const reworded = new Languages({ texts: { 'button.accept': 'Bring it on' } });
  expect(reworded.translator('en-GB')('button.accept')).toBe('Bring it on');
  expect(new Languages().translator('en-GB')('button.accept')).toBe('Accept');
});

test('a value stays text, even if it looks like a placeholder', () => {
  const t = translatorOf('en', { 'cell.rowAndColumn': '{row} {column}' }, new CommandMentions('play'));
  expect(t('cell.rowAndColumn', { row: '{column}', column: '$& {command}' })).toBe('{column} $& {command}');
});

test("a tally has real plurals, in each language's own order", () => {
  const tally = (code) => {
    const t = languages.translator(code);
    const [wins, draws, losses] = ['wins', 'draws', 'losses'].map((key, n) => t(`stats.${key}`, { count: n + 1 }));
    return t('stats.tally', { wins, draws, losses });
  };
  expect(['pt-BR', 'ja'].map(tally)).toEqual(['1 vitória, 2 empates, 3 derrotas', '1勝3敗2分']);
});

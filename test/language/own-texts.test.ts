import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTicTacToe } from '../../src/index.js';
import { Languages, readTexts } from '../../src/language/languages.js';
import { checkLocales } from '../../src/language/own-texts.js';
import { readLocales } from '../../src/program/locales.js';
import { textOf } from '../fake-discord/view.js';
import { startHost } from '../library/host.js';
import { launchBot, startBot } from '../program/in-process.js';
import { startDiscord } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';

const problemsOf = (texts, code = 'sv-SE') => checkLocales([{ source: 'here', code, texts }]).problems;

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

test.each(new Languages().codes)("a copy of the built-in %s passes as a host's own", (code) => {
  expect(problemsOf(readTexts(code), code)).toEqual([]);
});

test("a host's translation of release 1.1 passes, although four of its texts are no longer shown", () => {
  const gone = ['hint.unsolved', 'review.unsolved', 'tournament.roundsByPlayers', 'tournament.legend.out'];
  expect(problemsOf(Object.fromEntries(gone.map((key) => [key, 'Okänt'])))).toEqual([]);
});

test.each([
  [{ 'button.resing': 'Ge upp' }, '"button.resing" is not a key'],
  [{ constructor: 'Ge upp' }, '"constructor" is not a key'],
  [{ button: { resign: 'Ge upp' } }, 'Write each key whole, such as "button.'],
  [{ 'board.turn': '{spelare}' }, 'unknown placeholder {spelare}. It takes {player}, {mark}, {command}.'],
  [{ 'board.turn': '{{player}}' }, 'unknown placeholder {{player}}'],
  [{ 'board.turn': '{ player }' }, 'unknown placeholder { player }'],
  [{ 'board.turn': 7 }, 'must be a text in quotes'],
  [{ 'board.turn': [] }, 'must be a text in quotes'],
  [{ 'board.turn': { other: 'Du' } }, 'has no {count}'],
  [{ 'leaderboard.games': { one: 'ett' } }, 'needs the plural form "other"'],
  [{ 'leaderboard.games': { en: 'ett', other: 'fler' } }, 'has the plural form "en"'],
  [{ 'leaderboard.games': { one: 1, other: 'fler' } }, 'needs a text in each'],
  [{ 'leaderboard.games': { one: '{antal}', other: 'fler' } }, 'unknown placeholder {antal}'],
  [{ 'button.resign': 'x'.repeat(81) }, 'has 81 characters, but there is room for 80'],
  [{ 'command.start': 'x'.repeat(101) }, 'room for 100'],
  [['Ge upp'], 'must be an object'],
])('%j is refused', (texts, cause) => {
  expect(problemsOf(texts)).toEqual([expect.stringContaining(cause)]);
});

test.each(['swedish', 'jp', 'sv-SE (1)', '__proto__', ''])('"%s" is no language', (code) => {
  expect(problemsOf({}, code)).toEqual([expect.stringContaining('is not the code of a language')]);
});

test('whatever is given for a text is refused, or gives a text with every placeholder filled', () => {
  const piece = fc.constantFrom('{count}', '{command}', '{x}', '{', '}', ' ', 'a');
  const template = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
  const text = fc.oneof(fc.jsonValue(), template, fc.dictionary(fc.constantFrom('one', 'other'), template));
  const property = fc.property(text, fc.nat(3), (given, count) => {
    const { locales, problems } = checkLocales([{ source: '', code: 'sv', texts: { 'leaderboard.games': given } }]);
    if (problems.length > 0) return;
    const said = new Languages({ locales }).translator('sv-SE')('leaderboard.games', { count });
    expect(said).toMatch(/\S/);
    expect(said).not.toMatch(/\{(count|command|x)\}|leaderboard\.games/);
  });
  fc.assert(property, { seed: 1 });
});

test('the text that was written for the fewest readers wins', () => {
  const languages = new Languages({
    texts: { 'button.hint': 'everywhere' },
    locales: {
      en: { 'button.resign': 'en' },
      es: { 'button.accept': 'es', 'button.back': 'es' },
      'es-419': { 'button.back': 'es-419', 'button.hint': 'es-419' },
      pt: { 'button.accept': 'pt' },
      sv: { 'button.accept': 'sv' },
    },
  });
  const says = (locale) =>
    ['resign', 'accept', 'back', 'hint'].map((key) => languages.translator(locale)(`button.${key}`));
  const [en, es, pt] = ['en', 'es', 'pt-BR'].map(readTexts);
  expect(says('en-GB')).toEqual(['en', en['button.accept'], en['button.back'], 'everywhere']);
  expect(says('es-ES')).toEqual([es['button.resign'], 'es', 'es', 'everywhere']);
  expect(says('es-419')).toEqual([es['button.resign'], 'es', 'es-419', 'es-419']);
  expect(says('pt-BR')).toEqual([pt['button.resign'], 'pt', pt['button.back'], 'everywhere']);
  expect(says('sv-SE')).toEqual(['en', 'sv', en['button.back'], 'everywhere']);
  expect(languages.translator('sv')('language.name')).toBe('svenska');
});

const JSON_TEXT = '{\n  "button.resign": "Lämna"\n}\n';

test.each([
  ['plain', 'sv-SE.json', JSON_TEXT],
  ['by Notepad', 'sv-SE.json.txt', `\uFEFF${JSON_TEXT.replaceAll('\n', '\r\n')}`],
  ['by PowerShell', 'SV_se.JSON', Buffer.from(`\uFEFF${JSON_TEXT}`, 'utf16le')],
  ['as UTF-16BE', 'sv-SE.json', Buffer.from(`\uFEFF${JSON_TEXT}`, 'utf16le').swap16()],
  ['half done', 'sv-SE.json', '{ // Mine\n"button.resign": "Lämna", "button.hint": "", "button.back": null, }'],
])('a file saved %s is read', (_, name, content) => {
  const folder = folderWith({ [name]: content, '._sv-SE.json': '\0\x05', 'README.md': '# Texts' });
  expect(readLocales(folder)).toEqual({ 'sv-SE': { 'button.resign': 'Lämna' } });
});

test.each([
  [{ 'sv.json': Buffer.from(JSON_TEXT, 'latin1') }, /sv\.json, line 2: .*Save the file as UTF-8/],
  [{ 'sv.json': '{\n"button.hint": "a"\n"button.back": "b"}' }, /sv\.json, line 3: .*comma expected/],
  [{ 'sv.json': '{\n“button.hint”: “a”}' }, /sv\.json, line 2: .*straight quotes/],
  [{ 'sv.json': '{"button.hint": "a",\n"button.hint": "b"}' }, /sv\.json, line 2: "button.hint" is given twice/],
  [{ 'sv.json': '{"board.turn": "{spelare}"}' }, /sv\.json: "board.turn" has the unknown placeholder/],
  [{ 'sv-SE.json': '{}', 'sv_SE.json': '{}' }, /sv_SE\.json: The language sv-SE is given twice/],
  [{ 'sv.yaml': '' }, /has no file such as/],
])('a folder with a fault is refused (%#)', (files, message) => {
  expect(() => readLocales(folderWith(files))).toThrow(message);
});

test('the bot speaks the languages in LOCALES_DIR, and does not start without the folder', async () => {
  const discord = await startDiscord();
  const LOCALES_DIR = join(scratchFolder(), 'texts');
  expect(await launchBot(discord, { env: { LOCALES_DIR } }).refusal()).toMatch(/LOCALES_DIR must be a folder.*texts/);

  mkdirSync(LOCALES_DIR);
  writeFileSync(join(LOCALES_DIR, 'sv-SE.json'), '{"board.turn": "{player} spelar.", "command.start": "Spela"}');
  await startBot(discord, { env: { LOCALES_DIR } });
  const { ann } = discord.table({ locale: 'sv-SE' });
  expect(textOf(await ann.type('tictactoe start', { first: 'me' }))).toContain(`${ann.mention} spelar.`);
  expect(discord.commands.named('tictactoe').options[0].description_localizations['sv-SE']).toBe('Spela');
});

test("a manager can choose a language from the library's locales, however many there are", async () => {
  const codes = 'af am az be bn bs ca cy et eu fa ga gl gu hy is ka kk km sv'.split(' ');
  const locales = Object.fromEntries(codes.map((code) => [code, { 'board.turn': `{player} (${code})` }]));
  const { ann, mia } = await startHost({ locales });
  await mia.type('tictactoe-admin settings', { language: 'ca' });
  expect(textOf(await ann.type('tictactoe start', { first: 'me' }))).toContain(`${ann.mention} (ca)`);
});

test('the library refuses a wrong placeholder', async () => {
  const creating = createTicTacToe({ database: ':memory:', locales: { 'sv-SE': { 'board.win': '{vinnare}' } } });
  await expect(creating).rejects.toThrow(/sv-SE: "board.win" has the unknown placeholder \{vinnare\}.*\n.*locales/);
});

import { expect, test } from 'vitest';
import { Languages, readTexts } from '../../src/language/languages.js';
import { PLACEHOLDER } from '../../src/language/translator.js';
import { isSolved } from '../../src/opponents/analysis.js';
import { VARIANTS } from '../../src/rules/variants.js';
import { isClosed, isPrivate, openCellsOf, textOf } from '../fake-discord/view.js';
import { configure, playOut, privately, publicly, start } from '../support/gestures.js';
import { startWorld } from '../support/world.js';

const languages = new Languages();

const lengthOf = (code) => JSON.stringify(readTexts(code)).length;

/** The language with the longest texts plays each variant to its end. In the others, games are cut short. */
const LONGEST = languages.codes.toSorted((a, b) => lengthOf(b) - lengthOf(a))[0];

// The fake Discord checks each of these screens, and the registered commands, against the limits.
test.each(languages.codes)("every kind of screen in %s stays within Discord's limits", async (locale) => {
  const { world, discord } = await startWorld();
  const t = languages.translator(locale);
  const channel = discord.channel(discord.guild(), { locale });
  const [ann, bob] = ['ann', 'bob'].map((name) => discord.person(name, channel, { locale, isManager: true }));
  const press = (person, message, key) => person.press(message, t(`button.${key}`));
  const accepted = async (options) => press(bob, await start(ann, { opponent: bob, ...options }), 'accept');
  async function resign(board) {
    const answer = await press(bob, board, 'resign');
    // Only a rated game asks first.
    if (isPrivate(answer)) await press(bob, answer, 'confirmResign');
  }
  await configure(ann, { 'x-emoji': `<a:${'x'.repeat(32)}:12345678901234567890>`, 'o-emoji': '🐶' });

  for (const variant of VARIANTS) {
    const isPlayedOut = locale === LONGEST || variant === 'classic';
    let board = await accepted({ variant, first: 'me' });
    while (!isClosed(board)) {
      const { moves } = await world.gameOn(board);
      if (!isPlayedOut && moves.length === 2) break;
      board = await publicly([ann, bob][moves.length % 2].press(board, openCellsOf(board).at(-1)));
    }
    if (!isPlayedOut) await resign(board);
    // The review of an unsolved variant has texts of its own, for estimates.
    if (isPlayedOut || !isSolved(variant)) await privately(press(ann, await press(ann, board, 'review'), 'next'));
    if (isPlayedOut) {
      const rematch = await press(bob, await press(ann, board, 'rematch'), 'accept');
      await privately(ann.type('tictactoe start'));
      await resign(rematch);
    }
    await world.pass(10);
  }
  const solo = await start(ann);
  await privately(press(ann, await press(ann, solo, 'hint'), 'confirmHint'));
  await privately(bob.press(await bob.type('tictactoe start'), t('button.allowMoreGames', { count: 2 })));
  await playOut(ann, solo);
  await press(bob, await start(ann, { opponent: bob }), 'decline');
  const rivals = Array.from({ length: locale === LONGEST ? 20 : 2 }, (_, index) =>
    discord.person(`rival${index}`, channel),
  );
  for (const rival of rivals)
    await press(ann, await start(rival, { opponent: ann, pace: 'slow' }), 'accept').finally(() => world.pass(1));
  await world.pass(60);
  for (const name of ['games', 'resign', 'forget']) await privately(ann.type(`tictactoe ${name}`));
  await privately(ann.in(discord.channel(discord.guild(), { isHidden: true })).type('tictactoe-admin settings'));
  await publicly(ann.type('tictactoe stats', { user: bob }));
  await publicly(ann.type('tictactoe leaderboard'));
  await publicly(ann.type('tictactoe judge', { board: 'XXX XX. O..' }));
  await privately(press(ann, await ann.type('tictactoe forget'), 'confirmResignAndForget'));
  await privately(press(ann, await ann.type('tictactoe-admin clear-records'), 'confirmClearRecords'));
  const help = await ann.type('tictactoe help');
  expect(textOf(help)).toContain(t('help.intro'));
  for (const page of ['tips', 'commands', 'variants']) await privately(ann.press(help, t(`help.${page}`)));
});

test.each(languages.codes)('every other text in %s fits a label or a note', (code) => {
  for (const [key, text] of Object.entries(readTexts(code))) {
    for (const form of typeof text === 'string' ? [text] : Object.values(text)) {
      const filled = form.replace(PLACEHOLDER, key.startsWith('button.') ? '25' : 'x'.repeat(100));
      expect(filled.length, key).toBeLessThanOrEqual(key.startsWith('button.') ? 80 : 2000);
    }
  }
});

test("a board speaks the server's language, and a private reply its reader's", async () => {
  const { discord } = await startWorld();
  const { ann, mia, channel } = discord.table({ locale: 'fr' });
  const [taro, aino] = ['ja', 'fi'].map((locale) => discord.person(locale, channel, { locale }));
  const says = (code, key) => languages.translator(code)(key);
  const board = await start(ann);
  expect(textOf(board)).toContain(says('fr', 'rule.classic'));
  expect(await privately(taro.press(board, 0))).toContain(says('ja', 'refusal.bystander').split('`')[0]);
  expect(await privately(aino.press(board, 0))).toContain(says('en', 'refusal.bystander').split('`')[0]);

  await configure(mia, { language: 'tr' });
  expect(textOf(await ann.press(board, 0))).toContain(says('tr', 'rule.classic'));
  expect(textOf(await start(taro.in(discord.channel(null))))).toContain(says('ja', 'rule.classic'));
});

test("the commands are described in every language, under Discord's names for them", async () => {
  const { discord } = await startWorld();
  const { description_localizations: descriptions } = discord.commands.named('tictactoe').options[0];
  const locales = ['de', 'es-419', 'es-ES', 'fr', 'ja', 'ko', 'pt-BR', 'ru', 'tr', 'zh-CN'];
  for (const locale of locales) expect(descriptions[locale]).toBe(languages.translator(locale)('command.start'));
});

import { expect, test } from 'vitest';
import { Languages, readTexts } from '../../src/language/languages.js';

/** These texts are nothing but a recommendation, and are never a message by themselves. */
const ONLY_RECOMMEND = [
  'ping.lostBoard',
  ...['command', 'bot', 'friend', 'slow', 'puzzle', 'tournament'].map((name) => `help.${name}`),
  'help.admin',
  'refusal.tryElsewhere',
  'tournament.status.lostBoard',
];

const languages = new Languages();
languages.mentions.unregistered.add('tictactoe').add('tictactoe-admin');

test.each(languages.codes)('with no command registered, the texts in %s keep all but their advice', (code) => {
  const keys = Object.entries(readTexts(code)).flatMap(([key, text]) =>
    /\/\{command/.test(JSON.stringify(text)) ? key : [],
  );
  const said = keys.map((key) => [key, languages.translator(code)(key, { count: 2 })]);
  expect(said.filter(([, text]) => /\/tictactoe|`/.test(text))).toEqual([]);
  expect(said.flatMap(([key, text]) => (text ? [] : key)).sort()).toEqual(ONLY_RECOMMEND.toSorted());
  // What is left ends where a sentence or a link does. Thai has no full stop.
  expect(said.filter(([, text]) => text && !/([.!?。！？\p{Script=Thai}]|\{link\})$/u.test(text))).toEqual([]);
});

import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { rulesOf, VARIANTS } from '../../src/rules/variants.js';
import { playCommand } from '../../src/terminal/play.js';
import { failingOutput, fakeTerminal, forever, run } from './fake.js';

/** Chooses "play" in the menu, and then types these lines. */
const play = (args, lines) => run(playCommand, args, ['1', ...lines, ''].join('\n'));
const together = async (lines, ...args) => (await play(['--two-players', ...args], lines)).out;

const TOP_ROW = ['11', '21', '12', '22', '13'];
const count = (text, part) => text.split(part).length - 1;

test('the board is printed after every move, and the menu comes back after each game', async () => {
  const out = await together([...TOP_ROW, '1', ...'11 12 13 22 21 23 32 31 33'.split(' '), '0']);
  expect(out).toMatch(/\[X\]\|\[X\]\|\[X\].*X wins!.*The game is a draw\..*Goodbye!\n$/s);
  expect(count(out, '    1   2   3\n')).toBe(6 + 10);
  expect(count(out, '0  Leave')).toBe(3);
});

test.each(['2 3', '2,3', '23', '  2 ,  3 ', '２，３', '２３', '2、3', '2\t3', '(2, 3)', '2 3\r'])(
  '%j is row 2, column 3',
  async (move) => {
    expect(await together([move])).toContain('2     |   | X\n');
  },
);

test.each([
  ...['4 1', '0 1', '-1 2', '10 1', '14'].map((move) => [move, 'off the board. Rows and columns go from 1 to 3.']),
  ...['', '2', '123', '1 2 3', '1.5 2', 'b2'].map((move) => [move, 'That is not a move.']),
  ['1 1', 'That cell is taken.'],
])('%j is refused, and the same player is asked again', async (move, message) => {
  const out = await together(['11', move, '12']);
  expect(out).toContain(message);
  expect(out).toContain('1   X | O |\n');
});

test.each(['', '1\n', '1\n22', 'what\n'])('the end of the input %j leaves cleanly', async (input) => {
  expect(await run(playCommand, [], input)).toEqual({ code: 0, err: '', out: expect.stringMatching(/\nGoodbye!\n$/) });
});

test.each(['q', '1\nQ', '1\n22\nｑ', '2\nquit', '3\nexit'])(
  '%j quits without waiting for more input',
  async (input) => {
    const terminal = { ...fakeTerminal(), stdin: new PassThrough() };
    terminal.stdin.write(`${input}\n`);
    expect(await playCommand([], terminal)).toBe(0);
    expect(terminal.stdout.text).toMatch(/\nGoodbye!\n$/);
  },
);

test('help explains the game in the menu and in play, and costs no move', async () => {
  expect((await run(playCommand, [], 'help\n')).out).toMatch(/from 0 to 3.*like 2 3.*hint/s);
  const out = await together(['11', 'HELP', '12'], '--variant', 'misere');
  expect(out).toMatch(/O to move[^\n]*\nMisère\. Whoever makes three in a row loses.*like 2 3.*1 {3}X \| O \|/s);
});

test('a hint in ultimate says who stands better, as an estimate', async () => {
  expect(await together(['55', 'hint'], '--variant', 'ultimate')).toMatch(
    /Try row [4-6], column [4-6].*bot's estimate/,
  );
});

test('a hint names the best move, and changes nothing in a seeded game', async () => {
  expect(await together([...TOP_ROW.slice(0, 4), 'hint'])).toMatch(/row 1, column 3\b.*you win/);
  const botMoves = async (lines) => (await play(['--seed', '1'], lines)).out.match(/The bot plays row.*/g);
  expect(await botMoves(TOP_ROW.flatMap((move) => ['hint', move]))).toEqual(await botMoves(TOP_ROW));
});

test('the menu changes the variant and the level, and keeps them from game to game', async () => {
  const { out } = await run(playCommand, [], '2 7 6 3 5 3 0 1 menu 2 4 1'.replaceAll(' ', '\n'));
  expect(out).toContain('from 0 to 6');
  expect(out).toMatch(/\nUltimate\. [^\n]*\n[^\n]*\(level: strongest\).*\nMisère\. [^\n]*\n[^\n]*\(level: perfect\)/s);
});

test('two people have no level to change', async () => {
  const { out } = await run(playCommand, ['--two-players'], '3\n');
  expect([out.includes('level'), out.includes('from 0 to 2')]).toEqual([false, true]);
});

test('a closed pipe ends a game that would be fed for ever', async () => {
  const terminal = { ...fakeTerminal(forever('1\n')), stdout: failingOutput('EPIPE') };
  expect(await playCommand([], terminal)).toBe(0);
});

test('Ctrl-C at a keyboard leaves cleanly', async () => {
  const terminal = { ...fakeTerminal(), stdin: Object.assign(new PassThrough(), { isTTY: true }) };
  terminal.stdout.isTTY = true;
  terminal.stdin.write('1\r22\r\u0003');
  expect(await playCommand([], terminal)).toBe(0);
  expect(terminal.stdout.text).toMatch(/The bot plays row.*Goodbye!\n$/s);
});

test.each([
  [true, {}, true],
  [true, { NO_COLOR: '1' }, false],
  [true, { TERM: 'dumb' }, false],
  [false, {}, false],
])('on a terminal: %s, with %j, colour: %s', async (isTTY, env, inColour) => {
  const terminal = fakeTerminal('1\n22\n', env);
  terminal.stdout.isTTY = isTTY;
  await playCommand([], terminal);
  expect(terminal.stdout.text.includes('\u001b[')).toBe(inColour);
});

/** Every cell in turn, over and over: enough to finish any game. */
function everyCell(variant) {
  const { size } = rulesOf(variant);
  return Array.from({ length: size * size * 40 }, (_, n) => `${(Math.floor(n / size) % size) + 1} ${(n % size) + 1}`);
}

test.each(VARIANTS)('a game of %s against the bot comes to an end', async (variant) => {
  const { out } = await play(['--variant', variant, '--seed', '1'], everyCell(variant));
  expect(out).toMatch(/X wins\. You beat the bot!|O wins\. The bot beat you\.|The game is a draw\./);
});

test('the perfect bot beats a player who fills the cells in order', async () => {
  const { out } = await play(['--difficulty', 'perfect', '--seed', '1'], everyCell('classic'));
  expect(out).toContain('O wins. The bot beat you.');
});

test('the top level is called strongest where it is not perfect', async () => {
  expect((await play(['--difficulty', 'perfect', '--variant', 'ultimate'], [])).out).toContain('(level: strongest)');
});

test('a seed repeats a game, and --first random gives either side the start', async () => {
  const games = async () => {
    const seeds = Array.from({ length: 8 }, (_, seed) => `${seed}`);
    return Promise.all(seeds.map(async (seed) => (await play(['--first', 'random', '--seed', seed], TOP_ROW)).out));
  };
  const outputs = await games();
  expect(await games()).toEqual(outputs);
  expect(new Set(outputs.map((out) => out.match(/You play (.)/)[1]))).toEqual(new Set('XO'));
});

test('the first of --marks is the player’s, whoever starts', async () => {
  const { out } = await play(['--marks', '*#', '--first', 'opponent', '--seed', '1'], []);
  expect(out).toMatch(/You play \*\. The bot plays #.*The bot plays row.* #\s.*Your move as \*/s);
  expect(out).not.toMatch(/\b[XO]\b/);
});

test('in misère the line loses', async () => {
  expect(await together(TOP_ROW, '--variant', 'misere')).toContain('X made three in a row.\nO wins!');
});

test('in vanishing the next mark to go is named, as a sign may have no lower case', async () => {
  const out = await together('11 12 13 22 21 23'.split(' '), '--variant', 'vanishing', '--marks', '*#');
  expect(out).toContain('This move removes the * in row 1, column 1.');
});

test('in ultimate the small board in play is named and enforced', async () => {
  const out = await together(['12', '99'], '--variant', 'ultimate');
  expect(out).toMatch(/any small board.*rows 1 to 3, columns 4 to 6.*That small board is not in play/s);
});

test('in ultimate a won small board is not hatched with the loser’s sign', async () => {
  const won = ['22', '44', '21', '41', '23'];
  expect(await together(won, '--variant', 'ultimate')).toContain('2 *X*X*X*|');
  expect(await together(won, '--variant', 'ultimate', '--marks', '#*')).toContain('2 #######|');
});

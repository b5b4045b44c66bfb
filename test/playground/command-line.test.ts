import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLine, suggest } from '../../playground/command-line.js';
import { commandsFor } from '../../playground/commands.js';

const [SUBCOMMAND, STRING, INTEGER, BOOLEAN, USER, CHANNEL] = [1, 3, 4, 5, 6, 7];

const node = (type, name, more) => ({ type, name, description: `About ${name}`, ...more });

const SIZES = [
  { name: 'Small', value: 's', name_localizations: { de: 'Ganz klein' } },
  { name: 'Large', value: 'l' },
];

const DEFINITIONS = [
  node(1, 'game', {
    options: [
      node(SUBCOMMAND, 'start', {
        description_localizations: { de: 'Beginnen' },
        options: [
          node(USER, 'opponent'),
          node(STRING, 'size', { choices: SIZES }),
          node(INTEGER, 'turn-seconds', { min_value: 10, max_value: 600 }),
          node(BOOLEAN, 'rated'),
        ],
      }),
      node(SUBCOMMAND, 'judge', { options: [node(STRING, 'board', { required: true, max_length: 20 })] }),
      node(SUBCOMMAND, 'help'),
    ],
  }),
  node(1, 'game-admin', {
    default_member_permissions: '32',
    contexts: [0],
    options: [
      node(SUBCOMMAND, 'weekly', { options: [node(STRING, 'time'), node(CHANNEL, 'in', { channel_types: [0] })] }),
    ],
  }),
  node(1, 'ping'),
  node(2, 'Play a game'),
];

const CHANNELS = [
  { id: '10', name: 'games', kind: 'text' },
  { id: '11', name: 'cup', kind: 'thread' },
  { id: '12', name: 'Bot', kind: 'dm' },
];

function offerTo({ isManager = true, locale = 'en-US', channel = CHANNELS[0] } = {}) {
  const members = [
    { id: '1', name: 'Bob' },
    { id: '2', name: 'Mia', isManager: true },
  ];
  const audience = { me: { isManager, locale }, members, bot: { id: '3', name: 'Bot' }, channel, channels: CHANNELS };
  return { ...audience, commands: commandsFor(DEFINITIONS, audience) };
}

function read(line, audience) {
  const { command, values, refusal } = readLine(line, offerTo(audience));
  return refusal ?? [command.name, Object.fromEntries([...values].map(([{ name }, value]) => [name, value]))];
}

const titles = (line, audience) => suggest(line, offerTo(audience)).map(({ title }) => title);

describe('reading a line', () => {
  test.each([
    ['/ping', 'ping', {}],
    ['/game start', 'game start', {}],
    ['/game start opponent:@Bob size:l', 'game start', { opponent: '1', size: 'l' }],
    ['  /Game  START  Opponent: bob   size: LARGE ', 'game start', { opponent: '1', size: 'l' }],
    ['/game start turn-seconds:10 rated:False', 'game start', { 'turn-seconds': 10, rated: false }],
    ['/game judge board:X O . next: O', 'game judge', { board: 'X O . next: O' }],
    ['/game judge XO. ... ...', 'game judge', { board: 'XO. ... ...' }],
    ['/game-admin weekly time:7:30 pm in:#games', 'game-admin weekly', { time: '7:30 pm', in: '10' }],
  ])('%s', (line, name, values) => {
    expect(read(line)).toEqual([name, values]);
  });

  test.each([
    ['hello', 'The bot reads only commands'],
    ['/game', 'There is no command /game.'],
    ['/game starts size:l', 'There is no command /game starts.'],
    ['/game help me', '/game help takes no options.'],
    ['/game start large', 'has no option "large". Write name:value, with one of opponent, size,'],
    ['/game start size:l colour:red', 'has no option "colour"'],
    ['/game start size:l size:s', 'size is given twice.'],
    ['/game start size:', 'size takes one of s, l.'],
    ['/game start opponent:@Zoe', 'opponent takes one of @Bob, @Mia, @Bot.'],
    ['/game start turn-seconds:9', 'turn-seconds takes a whole number from 10 up to 600.'],
    ['/game start turn-seconds:1e2', 'a whole number'],
    ['/game judge', '/game judge needs board'],
    [`/game judge board:${'X'.repeat(21)}`, 'board takes a text of up to 20 characters.'],
    ['/game-admin weekly in:#cup', 'in takes one of #games.'],
    ['@Zoe', 'Apps menu'],
  ])('%s is refused', (line, reason) => {
    expect(read(line)).toContain(reason);
  });

  test('a command that Discord would hide says who can use it, and where', () => {
    expect(read('/game-admin weekly', { isManager: false })).toBe('/game-admin is for managers. Switch to Mia.');
    expect(read('/game-admin weekly', { channel: CHANNELS[2] })).toContain('works only in a server');
    expect(titles('/', { isManager: false })).not.toContain('/game-admin weekly');
  });

  test("choices and descriptions are in the member's language", () => {
    expect(read('/game start size:ganz klein', { locale: 'de' })).toEqual(['game start', { size: 's' }]);
    expect(suggest('/sta', offerTo({ locale: 'de' }))[0].detail).toBe('Beginnen');
  });

  test("a person's name leads to their Apps menu", () => {
    const [{ line }] = suggest('@m', offerTo());
    expect(readLine(line, offerTo())).toMatchObject({ command: { name: 'Play a game' }, target: { id: '2' } });
  });
});

describe('completing a line', () => {
  test.each([
    ['', []],
    ['/', ['/game start', '/game judge', '/game help', '/game-admin weekly', '/ping']],
    ['/adm', ['/game-admin weekly']],
    ['/game ju', ['/game judge']],
    ['/game start ', ['opponent', 'size', 'turn-seconds', 'rated']],
    ['/game start opponent:', ['@Bob', '@Mia', '@Bot']],
    ['/game start opponent:bo', ['@Bob', '@Bot']],
    ['/game start size:lar', ['l']],
    ['/game start size:l ', ['opponent', 'turn-seconds', 'rated']],
    ['/game start turn-seconds:', []],
    ['/game start turn-seconds:20 r', ['rated']],
  ])('"%s"', (line, expected) => {
    expect(titles(line)).toEqual(expected);
  });

  test('whichever suggestions are taken, the line is a command or lacks only a value', () => {
    const offer = offerTo();
    fc.assert(
      fc.property(fc.constantFrom('/', '@'), fc.array(fc.nat(), { minLength: 1 }), (start, picks) => {
        let line = start;
        for (const pick of picks) {
          const suggestions = suggest(line, offer);
          line = suggestions[pick % suggestions.length]?.line ?? line;
        }
        expect('refusal' in readLine(line, offer)).toBe(line.endsWith(':'));
      }),
    );
  });

  test('any text is either read or refused, and can be completed', () => {
    const offer = offerTo();
    const piece = fc.oneof(fc.constantFrom(' ', ':', ' size:', ' board:', '@', 'l'), fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(fc.constantFrom('', '/', '/game start', '/game judge'), fc.array(piece), (start, pieces) => {
        const line = start + pieces.join('');
        const { command, refusal } = readLine(line, offer);
        expect(Boolean(command)).toBe(!refusal);
        for (const suggestion of suggest(line, offer)) expect(suggestion.line).toMatch(/^[/@]/);
      }),
    );
  });
});

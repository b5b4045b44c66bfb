import { once } from 'node:events';
import { expect, test } from 'vitest';
import { countMarks, pingedBy, textOf } from '../fake-discord/view.js';
import { startDiscord } from '../support/program.js';
import { boardSays, logIn, newClient, newGame, playOut, X_WINS } from './host.js';

/** `denied` are the bits of the permissions that everyone, and so the bot, lacks in the channel. */
async function startPrefixHost({ denied = 0n, traits, ...options } = {}) {
  const discord = await startDiscord();
  const table = discord.table(traits);
  table.channel.permission_overwrites?.push({ id: table.guild.id, type: 0, allow: '0', deny: String(denied) });
  const game = await newGame(discord, options);
  const intents = ['Guilds', 'GuildMessages', 'DirectMessages', 'MessageContent'];
  const client = await logIn(discord, newClient(discord, { intents, partials: [1] }));
  game.ticTacToe.attach(client, { register: false });

  async function hear(person, ...mentioned) {
    const arrival = once(client, 'messageCreate');
    person.say('!ttt', ...mentioned);
    return (await arrival)[0];
  }

  async function play(person, ...mentioned) {
    const [message, answer] = [await hear(person, ...mentioned), discord.messages.next(person.channel)];
    const info = await game.ticTacToe.start(message, { opponent: message.mentions.members?.first(), first: 'me' });
    return { message, info, answer: await answer };
  }

  return { discord, hear, play, ...game, ...table };
}

test.each([{}, { guild: null }])('a message starts a game against the bot (%j)', async (traits) => {
  const { ann, play } = await startPrefixHost({ traits });
  const { message, info, answer } = await play(ann);
  expect(info).toMatchObject({ id: message.id, players: { X: ann.id, O: null } });
  expect(countMarks(await ann.press(answer, 4))).toBe(2);
});

test('a challenge pings the person who was mentioned, and is played to its end', async () => {
  const { ann, bob, play, listen } = await startPrefixHost();
  const ends = listen('end');
  const { answer } = await play(ann, bob);
  expect(pingedBy(answer)).toEqual([bob.id]);
  await playOut(await bob.press(answer, 'Accept'), [ann, bob], X_WINS);
  expect(await ends.until()).toMatchObject({ winner: 'X', players: { X: ann.id, O: bob.id } });
});

test('the clock closes a board that nobody has clicked', async () => {
  const { discord, ann, play } = await startPrefixHost({ turnSeconds: 1 });
  expect(textOf(await boardSays(discord, (await play(ann)).answer, /aborted/))).toContain(ann.mention);
});

test("a refusal is a reply in the server's language that pings nobody, whatever it says", async () => {
  const beforeSeat = ({ userId }) => `<@${userId}> and @everyone must wait.`;
  const { ann, play } = await startPrefixHost({ beforeSeat, language: 'de' });
  const { message, info, answer } = await play(ann);
  expect([info, textOf(answer)]).toEqual([null, `${ann.mention} and @everyone must wait.`]);
  expect(answer.message_reference.message_id).toBe(message.id);
  expect(answer.allowed_mentions).toEqual({ parse: [], replied_user: false });
  expect(textOf((await play(ann, ann)).answer)).toMatch(/selbst/);
});

test('without Read Message History, a refusal is an ordinary message', async () => {
  const { ann, play } = await startPrefixHost({ denied: 1n << 16n, traits: { denied: ['history'] } });
  const { answer } = await play(ann, ann);
  expect([textOf(answer), answer.message_reference]).toEqual([expect.stringContaining('yourself'), undefined]);
});

test('where the bot may not post, nothing is started or tried, and the log names the permission', async () => {
  const { discord, ann, hear, logged, ticTacToe } = await startPrefixHost({
    denied: 1n << 11n,
    traits: { denied: ['send'] },
  });
  expect(await ticTacToe.start(await hear(ann))).toBeNull();
  await logged(/lacks SendMessages/);
  expect([await ticTacToe.games(), discord.api.invalidRequests]).toEqual([[], []]);
});

test("one message starts one game, and a bot's message none", async () => {
  const { discord, channel, ann, hear, play, ticTacToe } = await startPrefixHost({ gamesPerChannel: 2 });
  const { message } = await play(ann);
  expect(await ticTacToe.start(message)).toBeNull();
  expect(await ticTacToe.start(await hear(discord.person('other', channel, { bot: true })))).toBeNull();
  await ticTacToe.close();
  expect(discord.messages.in(channel)).toHaveLength(1);
});

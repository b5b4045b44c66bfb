// The tests' fake has no types. Importing it through this file gives it those of fake-discord.d.ts.
export { FakeDiscord } from '../test/fake-discord/discord.ts';

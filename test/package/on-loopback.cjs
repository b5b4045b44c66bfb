// The docs' examples aim at the real Discord, as a reader's bot must. Preloading this aims them at the fake instead.
const { createRequire } = require('node:module');
const { DefaultRestOptions, Options, REST } = createRequire(`${process.cwd()}/`)('discord.js');

const api = process.env.DISCORD_API_URL;
DefaultRestOptions.api = api;
const isAimed = [Options.createDefault().rest.api, new REST().options.api].every((url) => url === api);
if (!isAimed || !api.startsWith('http://127.0.0.1:')) throw new Error('discord.js could not be aimed at the fake.');

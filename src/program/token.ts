import { SetupError } from '../support/errors.js';

const PORTAL = 'https://discord.com/developers/applications';

export const HOW_TO_GET_A_TOKEN = [
  `  1. Open ${PORTAL} and press "New Application".`,
  '  2. On its "Bot" page, press "Reset Token" and copy the token.',
].join('\n');

/** What people copy from the Developer Portal instead. */
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/your|here|token|paste|change|replace|example|^x+$|^\.+$|^<.*>$/i, 'is still a placeholder'],
  [/^[\da-f]{64}$/i, "holds the application's public key, not its bot token"],
  [/^\d{17,20}$/, "holds the application's id, not its bot token"],
  [/^[\w-]{32}$/, "holds the application's client secret, not its bot token"],
];

const SHAPE = /^[\w-]{17,}\.[\w-]{4,}\.[\w-]{20,}$/;

/** Without the quotes, spaces, key and `Bot ` that come along with a pasted token. */
export const unwrapToken = (pasted: string): string =>
  pasted
    .replace(/\p{Cf}/gu, '')
    .replace(/^\s*DISCORD_TOKEN\s*=/, '')
    .replace(/^[\s"'`“”‘’]+|[\s"'`“”‘’;,]+$/g, '')
    .replace(/^Bot\s+/i, '');

/** Other secrets have three parts too, but a bot token begins with the bot's id. */
export function looksLikeToken(text: string): boolean {
  const token = unwrapToken(text);
  return SHAPE.test(token) && /^\d{17}/.test(Buffer.from(token, 'base64url').toString());
}

/** The token in what was pasted. No message repeats it: whatever it is, it may be a secret. */
export function parseToken(pasted: string): string {
  const token = unwrapToken(pasted);
  const bare = token.replace(/^<(.*)>$/, '$1');
  if (SHAPE.test(bare)) return bare;
  const fault =
    LOOKALIKES.find(([shape]) => shape.test(token))?.[1] ??
    'is not a bot token, which has three parts with dots between them';
  throw new SetupError(`DISCORD_TOKEN ${fault}. Get the token at ${PORTAL} (your application > Bot > Reset Token).`);
}

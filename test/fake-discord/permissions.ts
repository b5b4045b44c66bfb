import { MISSING_ACCESS, MISSING_PERMISSIONS } from './errors.js';

const BITS = {
  view: 10n,
  send: 11n,
  embed: 14n,
  attach: 15n,
  history: 16n,
  commands: 31n,
  threads: 35n,
  sendInThreads: 38n,
};

const bitsOf = (names) => names.reduce((bits, name) => bits | (1n << BITS[name]), 0n);

export const EVERYDAY = bitsOf(Object.keys(BITS));

export const isThread = ({ type }) => type >= 10 && type <= 12;

/** `app_permissions`. In a DM, and in a server that the bot has not joined, Discord reports next to nothing. */
export function botPermissionsIn({ guild_id, isHidden, isVisited, denied = [] }) {
  if (isHidden) return 0n;
  return isVisited || !guild_id ? bitsOf(['embed', 'attach']) : EVERYDAY & ~bitsOf(denied);
}

export const memberPermissionsIn = ({ deniedToMembers = [] } = {}) => EVERYDAY & ~bitsOf(deniedToMembers);

/** Throws what Discord answers if the bot lacks the permission. The bot may do everything in its own DM. */
export function requirePermission(channel, name) {
  if (channel.isVisited || channel.isHidden) throw MISSING_ACCESS;
  if (channel.guild_id && !(botPermissionsIn(channel) & bitsOf([name]))) throw MISSING_PERMISSIONS;
}

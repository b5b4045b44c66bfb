// How the bot can reach a message when there is no click on it to answer.

import type { Actor, MessageAccess, MessageRef } from '../../games/game.js';
import { MINUTE, SECOND } from '../../support/time.js';
import { botLacks, type Incoming, isThread, neededToPost } from '../interactions/interaction.js';

/** Discord honours an interaction's token for 15 minutes. The margin allows for the time that a request takes. */
const TOKEN_LIFE_MS = 15 * MINUTE - 10 * SECOND;

const NO_ACCESS: MessageAccess = { tokens: [], canRead: false, canEdit: false, canPost: false };

/** The channel's routes do not know a private message. */
export const TOKENS_ONLY = { canRead: false, canEdit: false };

export const accessOf = (message: MessageRef): MessageAccess => message.access ?? NO_ACCESS;

/** The access to the message that answers this interaction. A host's prefix command has no token. */
export const accessThrough = (interaction: Incoming, now: number): MessageAccess => ({
  tokens: interaction.token ? [{ value: interaction.token, expiresAt: now + TOKEN_LIFE_MS }] : [],
  canRead: botLacks(interaction, ['ViewChannel', 'ReadMessageHistory']).length === 0,
  canEdit: botLacks(interaction, ['ViewChannel']).length === 0,
  canPost: botLacks(interaction, neededToPost(interaction.channelType)).length === 0,
  canAttach: botLacks(interaction, ['AttachFiles']).length === 0,
  isInThread: isThread(interaction.channelType) || undefined,
});

/** The access to a message that the bot posts by itself. The caller must know that the bot may post there. */
export const channelAccess = (canRead: boolean, canAttach?: boolean): MessageAccess => ({
  tokens: [],
  canRead,
  canEdit: true,
  canPost: true,
  canAttach,
});

/** The message that was clicked, with the click's token and, if it is the same message as `known`, the one before. */
export function clickedMessage(known: MessageRef, click: Actor): MessageRef {
  const access = { ...click.access, ...(click.isOnPrivateMessage && TOKENS_ONLY) };
  const knownTokens = known.id === click.messageId ? accessOf(known).tokens : [];
  const previous = knownTokens.find(({ value }) => value !== access.tokens[0]?.value);
  return { id: click.messageId, access: previous ? { ...access, tokens: [...access.tokens, previous] } : access };
}

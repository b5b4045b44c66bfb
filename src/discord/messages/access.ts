import type { MessageRef } from '../../games/game.js';
import { MINUTE, SECOND } from '../../support/time.js';
import type { Interaction } from '../interactions/interaction.js';
import { botLacks, neededToPost } from '../interactions/permissions.js';

/** Discord honours an interaction's token for 15 minutes. The margin allows for the time that a request takes. */
const TOKEN_LIFE_MS = 15 * MINUTE - 10 * SECOND;

/** An interaction's token can read and edit the message that answered the interaction, with no permission at all. */
export interface InteractionToken {
  readonly value: string;
  readonly expiresAt: number;
  /** The message is a follow-up, so it must be named by its id instead of as `@original`. */
  readonly isFollowUp?: boolean;
}

/** The ways in which the bot can reach a message when there is no click on it to answer. */
export interface MessageAccess {
  /** Newest first. The newest is useless if its answer never arrived, so the one before it is kept too. */
  readonly tokens: readonly InteractionToken[];
  /** What the bot's permissions let it do with its own token: read the message, edit it, and post beside it. */
  readonly canRead: boolean;
  readonly canEdit: boolean;
  readonly canPost: boolean;
}

const NO_ACCESS: MessageAccess = { tokens: [], canRead: false, canEdit: false, canPost: false };

/** The channel's routes do not know a private message. */
export const TOKENS_ONLY = { canRead: false, canEdit: false };

/** Only this folder writes a message's `access`, so its type is known here. A finished game keeps none. */
export const accessOf = (message: MessageRef): MessageAccess => (message.access as MessageAccess) ?? NO_ACCESS;

/** The access to the message that answers this interaction. */
export const accessThrough = (interaction: Interaction, now: number): MessageAccess => ({
  tokens: [{ value: interaction.token, expiresAt: now + TOKEN_LIFE_MS }],
  canRead: botLacks(interaction, ['ViewChannel', 'ReadMessageHistory']).length === 0,
  canEdit: botLacks(interaction, ['ViewChannel']).length === 0,
  canPost: botLacks(interaction, neededToPost(interaction.channelType)).length === 0,
});

/** The message that was clicked, with the click's token and, if it is the same message as `known`, the one before. */
export function clickedMessage(known: MessageRef, click: Interaction, now: number): MessageRef {
  const access = { ...accessThrough(click, now), ...(click.isOnPrivateMessage && TOKENS_ONLY) };
  const knownTokens = known.id === click.messageId ? accessOf(known).tokens : [];
  const previous = knownTokens.find(({ value }) => value !== click.token);
  return { id: click.messageId, access: previous ? { ...access, tokens: [...access.tokens, previous] } : access };
}

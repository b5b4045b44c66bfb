/** The person behind a command or a click, and where it happened. */
export interface Actor {
  /** The id of the interaction. */
  readonly id: string;
  readonly userId: string;
  readonly channelId: string;
  readonly guildId: string | null;
  /** The language for public messages here: the server's, or in a DM the person's. */
  readonly channelLocale: string;
  /** The message that was clicked, or `null` for a typed command. */
  readonly messageId: string | null;
  /** The id of the person's game against the bot, if they have agreed to give it up to free their seat. */
  readonly givesUp?: string;
  /** Whom the board pings if the answer is a new message. */
  readonly ping?: readonly string[];
}

/** The same actor, for a click that is answered with a new message instead of an edit of the clicked one. */
export const withNewMessage = (actor: Actor): Actor => ({ ...actor, messageId: null });

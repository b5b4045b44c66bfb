/** Something that a person did: who, where, and what lets us answer. */
export interface Actor {
  /** The interaction's id. */
  readonly id: string;
  readonly token: string;
  readonly userId: string;
  readonly channelId: string;
  readonly guildId: string | null;
  /** The language of the place: the server's, or in a DM the person's. */
  readonly placeLocale: string;
  /** The message that was clicked, or `null` for a typed command. */
  readonly messageId: string | null;
}

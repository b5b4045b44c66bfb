/** An edit of a message that has been sent to Discord and not yet confirmed. */
export interface InFlightEdit {
  readonly messageId: string | null;
  /** The number of moves that it shows, if no other edit in flight shows as many. */
  readonly uniquePly: number | undefined;
  /** A later edit of the same message was sent meanwhile, so Discord may have applied the two in either order. */
  wasOverlapped: boolean;
}

/** Notices when two edits of one message are on their way to Discord at once. */
export class InFlightEdits {
  /** The latest edit of each message. */
  readonly #latest = new Map<string | null, InFlightEdit>();

  /** `move` is given if the edit shows a move: how many moves the clicked board had, and how many the new one has. */
  begin(messageId: string | null, move?: { readonly fromPly: number; readonly toPly: number }): InFlightEdit {
    const earlier = this.#latest.get(messageId);
    // A quick player's click can reach the bot before Discord's confirmation of the board that was clicked. The click
    // proves that this board has been applied, so the two edits cannot arrive out of order.
    const isInOrder = !earlier || (move !== undefined && earlier.uniquePly === move.fromPly);
    if (!isInOrder) earlier.wasOverlapped = true;

    const edit = { messageId, uniquePly: isInOrder ? move?.toPly : undefined, wasOverlapped: false };
    this.#latest.set(messageId, edit);
    return edit;
  }

  end(edit: InFlightEdit): void {
    if (this.#latest.get(edit.messageId) === edit) this.#latest.delete(edit.messageId);
  }
}

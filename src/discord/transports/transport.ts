/** A way for interactions to reach a bot that stands alone. */
export interface Transport {
  readonly isConnected: () => boolean;
  /** Rejects if Discord will not have us any more. It never resolves. */
  readonly failure: Promise<never>;
  /** Takes no more interactions. */
  readonly close: () => Promise<void>;
}

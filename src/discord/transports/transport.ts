/** How interactions reach the standalone bot: over Discord's gateway, or as HTTP requests. */
export interface Transport {
  /** Whether interactions can arrive. */
  readonly isConnected: () => boolean | Promise<boolean>;
  /** Rejects on a fault that no retry can cure, such as a rejected token. It never resolves. */
  readonly failure: Promise<never>;
  /** Stops taking interactions. */
  readonly close: () => Promise<void>;
}

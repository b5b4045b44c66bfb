import type { Game } from './game.js';

type PlainReason =
  | 'noGame'
  | 'noSeat'
  | 'unknownGame'
  | 'bystander'
  | 'notBegun'
  | 'notYourTurn'
  | 'cellTaken'
  | 'wrongBox'
  | 'thinkingTooMuch'
  | 'noHints'
  | 'notInvited'
  | 'ownInvitation'
  | 'notChallenger'
  | 'seatTaken'
  | 'notYourRematch'
  | 'noRematch'
  | 'forcedPrivate'
  | 'hostFailed';

/** Why something was not done. Refusals are expected, so they are values; exceptions are for bugs and outages. */
export type Refusal =
  | { readonly refused: PlainReason }
  /** Discord delivered the same interaction twice. The second delivery gets no answer, as the first has one. */
  | { readonly refused: 'repeated' }
  | { readonly refused: 'offBoard'; readonly size: number }
  | { readonly refused: 'channelBusy'; readonly game: Game; readonly cap: number }
  | { readonly refused: 'alreadySeated' | 'rematchExists'; readonly game: Game }
  | { readonly refused: 'coolingDown'; readonly until: number }
  | { readonly refused: 'byHost'; readonly message: string };

export const refuse = (reason: PlainReason): Refusal => ({ refused: reason });

export const isRefusal = (value: object): value is Refusal => 'refused' in value;

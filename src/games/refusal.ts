import type { TextKey } from '../language/translator.js';
import type { Game, LiveGame } from './game.js';

type PlainReason =
  | 'tooManySlow'
  | 'slowAgainstBot'
  | 'noThread'
  | 'unknownGame'
  | 'bystander'
  | 'notBegun'
  | 'notYourTurn'
  | 'cellTaken'
  | 'wrongBox'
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
  /** `game` is in the way of `wanted`, which is a challenge to be accepted or a new game that was not saved. */
  | {
      readonly refused: 'channelBusy';
      readonly game: Game;
      readonly wanted: LiveGame;
      readonly placed: number;
      readonly givesUp?: string;
    }
  | { readonly refused: 'alreadySeated'; readonly game: Game; readonly wanted: LiveGame }
  | { readonly refused: 'rematchExists' | 'slowGameExists' | 'slowChallengeOpen'; readonly game: Game }
  /** A typed command fits none of the person's games in this channel. `elsewhere` has those in the server's others. */
  | { readonly refused: 'noGame' | 'noSeat' | 'noGameWith'; readonly elsewhere: readonly LiveGame[] }
  /** A typed command fits several of the person's games. */
  | { readonly refused: 'whichGame'; readonly games: readonly LiveGame[] }
  | { readonly refused: 'coolingDown'; readonly until: number }
  | { readonly refused: 'byFeature'; readonly text: TextKey }
  | { readonly refused: 'byHost'; readonly message: string };

export const refuse = (reason: PlainReason): Refusal => ({ refused: reason });

export const isRefusal = (value: object): value is Refusal => 'refused' in value;

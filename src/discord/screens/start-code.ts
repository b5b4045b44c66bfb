// A refusal's buttons start the game that was asked for in another way. Its options are not stored: they travel in the
// button's id, as in `thread_4x4_hard_X_blitz_0`.
import { challengedIn, type LiveGame } from '../../games/game.js';
import type { NewGameOptions } from '../../games/lifecycle.js';
import { PACES } from '../../games/settings.js';
import { LEVELS } from '../../opponents/levels.js';
import { VARIANTS } from '../../rules/variants.js';

const PLACES = ['here', 'private', 'thread'] as const;

export type Place = (typeof PLACES)[number];

const anyOf = (values: readonly string[]): string => `(${values.join('|')})`;

/** The opponent is a level, `bot` for the server's level, `open`, or a person's id. The last digit is 1 if rated. */
const OPPONENT = anyOf([...LEVELS, 'bot', 'open', '\\d{1,20}']);

export const START_CODE = new RegExp(`^${anyOf(PLACES)}_${anyOf(VARIANTS)}_${OPPONENT}_([XO])_${anyOf(PACES)}_([01])$`);

/** A private game is against the bot, whoever was asked for. */
export function writeStartCode(place: Place, game: LiveGame): string {
  const opponent = game.level ?? (place === 'private' ? 'bot' : (challengedIn(game) ?? 'open'));
  return [place, game.variant, opponent, game.challenger, game.pace, Number(game.rated)].join('_');
}

/** `code` must match `START_CODE`. */
export function readStartCode(code: string): { isInThread: boolean; options: NewGameOptions } {
  const [place, variant, opponent = '', mark, pace, rated] = code.split('_');
  const options: NewGameOptions = {
    opponent: /^\d/.test(opponent) ? { userId: opponent } : opponent === 'open' ? 'anyone' : 'bot',
    variant: VARIANTS.find((known) => known === variant),
    difficulty: LEVELS.find((known) => known === opponent),
    first: mark === 'X' ? 'me' : 'opponent',
    pace: PACES.find((known) => known === pace),
    rated: rated === '1',
    isPrivate: place === 'private' || undefined,
  };
  return { isInThread: place === 'thread', options };
}

/** What a position is worth to one side when both play their best. */
export type Value = 'win' | 'draw' | 'loss';

/**
 * A value with its distance: `WIN - n` wins in n plies, `n - WIN` loses in n plies, and 0 is a draw.
 * So the highest score is the quickest win, or the longest resistance.
 */
export type Score = number;

export const WIN: Score = 100;

export const opposite = (value: Value): Value => (value === 'win' ? 'loss' : value === 'loss' ? 'win' : 'draw');

export const valueOfScore = (score: Score): Value => (score > 0 ? 'win' : score < 0 ? 'loss' : 'draw');

export const pliesToEnd = (score: Score): number => WIN - Math.abs(score);

/** The score of a move, from the score of what it leaves to the opponent: the other way round, and a ply further off. */
export const backedUp = (score: Score): Score => Math.sign(score) - score;

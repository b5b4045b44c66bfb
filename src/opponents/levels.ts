/** The difficulty levels of the bot, from the weakest to the strongest. */
export const LEVELS = Object.freeze(['random', 'easy', 'medium', 'hard', 'perfect'] as const);

export type Level = (typeof LEVELS)[number];

export const levelAbove = (level: Level): Level | undefined => LEVELS[LEVELS.indexOf(level) + 1];

export const levelBelow = (level: Level): Level | undefined => LEVELS[LEVELS.indexOf(level) - 1];

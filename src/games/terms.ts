import { challengedIn, challengerOf, type LiveGame } from './game.js';
import type { GameService } from './service.js';

/** The parts of a game that depend on who plays it. They are stored with the game, so that no click has to look them up. */
type Terms = Pick<LiveGame, 'style' | 'isPastDailyLimit'>;

export async function termsOf({ store, clock }: GameService, game: LiveGame): Promise<Terms> {
  const people = [challengerOf(game), challengedIn(game)].filter((userId) => userId !== null);
  const styles = await Promise.all(people.map((userId) => store.styles.get(userId)));
  // Someone who needs the spoken style cannot play without it. Otherwise the challenger's choice comes first.
  const style = styles.includes('spoken') ? 'spoken' : styles.find((chosen) => chosen !== undefined);

  const [userId, otherId] = people;
  // A challenge that said it was unrated stays so, even if the limit has lifted by the time it is accepted.
  if (!game.rated || game.isPastDailyLimit || game.guildId === null || !userId || !otherId) return { style };
  return { style, isPastDailyLimit: await store.records.isPastDailyLimit(game.guildId, userId, otherId, clock.now()) };
}

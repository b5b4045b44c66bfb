// Rows of the standings. A message holds 4,000 characters and a phone about 35 in a line, so 64 rows must be short.
import { bold, mention } from '../../discord/screens/parts.js';
import { plainText } from '../../discord/screens/plain-text.js';
import type { Translator } from '../../language/translator.js';
import type { Standing } from '../standings.js';
import { openPairingOf, type Player, type Tournament } from '../tournament.js';

/** Of a name as it is sent, with its escapes. That is about as long as a mention. */
const MAX_NAME_LENGTH = 20;

export const STILL_PLAYING = '⏳';

export const mentionOf = (t: Translator, userId: string | null): string =>
  userId === null ? t('player.forgotten') : mention(userId);

/** Lists show names, because Discord shows a mention that does not ping as a raw id to many readers. */
export function nameOf(t: Translator, { userId, name }: Player): string {
  if (name === null) return mentionOf(t, userId);
  const kept = [...name];
  const shown = (): string => plainText(kept.join('') === name ? name : `${kept.join('').trimEnd()}…`);
  while (shown().length > MAX_NAME_LENGTH) kept.pop();
  return shown();
}

export const pointsName = (points: number): string =>
  Number.isInteger(points) ? String(points) : `${Math.floor(points) || ''}½`;

export function standingRow(t: Translator, tournament: Tournament, standing: Standing): string {
  const { rank, player, points, opponentPoints } = standing;
  const name = player.exit ? `~~${nameOf(t, player)}~~` : nameOf(t, player);
  const isPlaying = tournament.state === 'playing' && openPairingOf(tournament, player.id);
  const score = `${pointsName(points)} (${pointsName(opponentPoints)})`;
  return `${bold(`#${rank}`)} ${name} · ${score}${isPlaying ? ` ${STILL_PLAYING}` : ''}`;
}

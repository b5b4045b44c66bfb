// What a start spends: the server's cooldown, and for a challenge the right to ping.
import { MINUTE, SECOND } from '../support/time.js';
import type { Actor } from './actor.js';
import { challengedIn, type LiveGame } from './game.js';
import type { Refusal } from './refusal.js';
import type { Settings } from './settings.js';
import type { QuotaStore } from './store.js';

/** Within this time, one challenger pings a person only once, and at most this many people. */
const PING_PAUSE_MS = 10 * MINUTE;
const MAX_PEOPLE_PINGED = 5;

export async function spendCooldown(
  quotas: QuotaStore,
  { id, userId, guildId }: Actor,
  { cooldownSeconds }: Settings,
  now: number,
): Promise<Refusal | undefined> {
  if (cooldownSeconds === 0) return undefined;
  // The topic names the cooldown's length, so that a changed setting takes effect at once.
  const topic = `start in ${guildId} every ${cooldownSeconds}`;
  const until = now + cooldownSeconds * SECOND;
  const claim = await quotas.claim({ userId, topic, item: id, gameId: id, limit: 1, now, until });
  return claim === 'granted' ? undefined : { refused: 'coolingDown', until: claim };
}

/** Resolves to the challenged person, unless pinging them would be pestering. */
export async function spendPing(
  quotas: QuotaStore,
  actor: Actor,
  game: LiveGame,
  now: number,
): Promise<string | undefined> {
  const challenged = challengedIn(game);
  if (challenged === null) return undefined;
  const claim = { userId: actor.userId, topic: 'ping', item: challenged, gameId: game.id, limit: MAX_PEOPLE_PINGED };
  return (await quotas.claim({ ...claim, now, until: now + PING_PAUSE_MS })) === 'granted' ? challenged : undefined;
}

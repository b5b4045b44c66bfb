import type { APIGatewaySessionStartLimit } from 'discord-api-types/v10';

/** Kept back for other processes that log in at the same moment. */
const RESERVE = 10;

/**
 * How long to wait before `count` logins. Discord resets the token of a bot that uses up its daily allowance, so
 * once half is gone the rest is spread over the time until it renews. Discord does the counting, across restarts.
 */
export function pauseBeforeLogin(
  { total, remaining, reset_after }: APIGatewaySessionStartLimit,
  count: number,
): number {
  const spare = remaining - RESERVE;
  if (spare < count) return reset_after;
  return remaining >= total / 2 ? 0 : Math.floor((reset_after * count) / spare);
}

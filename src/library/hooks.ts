import type { Game } from '../games/game.js';
import type { Host } from '../games/host.js';
import { refuse } from '../games/refusal.js';
import { describeError } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { TOO_SLOW, within } from '../support/time.js';
import type { Announcer } from './announcer.js';
import { endInfoOf, infoOf } from './info.js';
import type { TicTacToeOptions } from './types.js';

const SEAT_WITHIN_MS = 1500;
const MAX_LINE_LENGTH = 500;

/** Cuts a host's text so that the message stays within Discord's limits. It never cuts within a character. */
const clipped = (line: string): string => [...line.trim()].slice(0, MAX_LINE_LENGTH).join('');

/** Wraps the host's hooks, so that no error, delay or wrong result of theirs can harm a game. */
export function hostOf(hooks: TicTacToeOptions, announcer: Announcer, log: Logger): Host {
  const lineOf = (game: Game): unknown => {
    const end = endInfoOf(game);
    if (end) return hooks.finalLine?.(end);
    return game.state === 'invited' ? hooks.invitationLine?.(infoOf(game)) : undefined;
  };

  return {
    listensTo: (name) => announcer.listensTo(name),

    changed: (before, game) => announcer.changed(before, game),

    async admit(userId, game, reason) {
      if (!hooks.beforeSeat) return undefined;
      try {
        const verdict: unknown = await within(
          SEAT_WITHIN_MS,
          Promise.resolve(hooks.beforeSeat({ userId, reason, game: infoOf(game) })),
        );
        if (verdict === undefined || verdict === null) return undefined;
        if (typeof verdict === 'string' && verdict.trim()) return { refused: 'byHost', message: clipped(verdict) };
        log.error(
          verdict === TOO_SLOW
            ? `beforeSeat took over ${SEAT_WITHIN_MS} ms.`
            : 'beforeSeat must return a message, or nothing.',
        );
      } catch (error) {
        log.error(`beforeSeat threw: ${describeError(error)}`);
      }
      // A hook that failed has not allowed the seat, so the seat is refused.
      return refuse('hostFailed');
    },

    lineFor(game) {
      try {
        const line = lineOf(game);
        if (typeof line === 'string') return clipped(line);
        if (line instanceof Promise) line.catch(() => undefined);
        if (line) log.error('invitationLine and finalLine must return a string at once, or nothing.');
      } catch (error) {
        log.error(`invitationLine or finalLine threw: ${describeError(error)}`);
      }
      return undefined;
    },
  };
}

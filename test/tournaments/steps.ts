// Tournaments that are played by their pure steps alone, with no bot around them.
import { seededRandom } from '../../src/opponents/random.js';
import { upTo } from '../../src/rules/board.js';
import { advanced, gameEnded, joined, started, withGame } from '../../src/tournaments/lifecycle.js';
import { pairingsDue, playersBySide } from '../../src/tournaments/tournament.js';

const ID = '1'.repeat(19);

export function lobby(people, { name = 'someone', ...options } = {}) {
  const where = { id: ID, guildId: ID, channelId: ID, boardChannelId: ID, message: { id: ID }, organiserId: ID };
  const empty = { state: 'open', players: [], barred: [], rounds: [], roundsWanted: null, deadline: 2e12 };
  const tournament = { ...where, ...empty, variant: 'classic', pace: 'normal', ...options };
  return upTo(people).reduce(
    (before, index) => joined(before, String(10n ** 18n + BigInt(index)), name, 0),
    tournament,
  );
}

export const begin = (tournament, random = seededRandom(1)) => advanced(started(tournament, random), 0);

export const ENDINGS = {
  xWins: { moves: [0, 3, 1, 4, 2], ending: { reason: 'line', winner: 'X' } },
  oWins: { moves: [0, 3, 1, 4, 8, 5], ending: { reason: 'line', winner: 'O' } },
  draw: { moves: [0, 1, 2, 4, 3, 5, 7, 6, 8], ending: { reason: 'draw', winner: null } },
  xResigns: { moves: [], ending: { reason: 'aborted', winner: null, forfeit: { mark: 'X', reason: 'resignation' } } },
  xAbsent: { moves: [], ending: { reason: 'aborted', winner: null, forfeit: { mark: 'X', reason: 'timeout' } } },
  oAbsent: { moves: [0], ending: { reason: 'aborted', winner: null, forfeit: { mark: 'O', reason: 'timeout' } } },
  xTooSlow: { moves: [0, 1], ending: { reason: 'timeout', winner: 'O', forfeit: { mark: 'X', reason: 'timeout' } } },
  stopped: { moves: [0], ending: { reason: 'stopped', winner: null } },
  deleted: { moves: [0], ending: { reason: 'aborted', winner: null } },
};

export const gameOf = (name) => ({ id: 'game', channelId: ID, message: { id: ID }, ...ENDINGS[name] });

export const play = (tournament, pairing, name) =>
  advanced(gameEnded(withGame(tournament, pairing, 'game'), gameOf(name), 0), 0);

export function playOut(tournament, choose) {
  let current = tournament;
  while (current.state === 'playing') {
    const [pairing] = pairingsDue(current);
    current = play(current, pairing, choose(playersBySide(pairing)));
  }
  return current;
}

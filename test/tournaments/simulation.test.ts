// Whole tournaments of every size, played by seeded chance.
import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../src/opponents/random.js';
import { upTo } from '../../src/rules/board.js';
import { advanced, joined, withdrawn } from '../../src/tournaments/lifecycle.js';
import { candidateOf, pairingsDue, playersBySide, standingsOf, winnersOf } from '../../src/tournaments/tournament.js';
import { begin, ENDINGS, lobby, play, playOut } from './steps.js';

const PLAYED_OUT = ['xWins', 'oWins', 'draw'];

/** Plays a tournament in which people join, leave and are removed at any moment. Tells who moved and who went. */
function simulate(people, random) {
  const options = {
    variant: pick(['classic', 'ultimate'], random),
    roundsWanted: pick([null, null, 1, 4, 10], random),
  };
  const unrest = pick([0.01, 0.05, 0.3], random);
  const [moved, gone, roundStarts] = [new Set(), new Set(), []];
  let tournament = begin(lobby(people, options), random);
  for (let step = 0; tournament.state === 'playing'; step++) {
    expect(step).toBeLessThan(5000);
    roundStarts[tournament.rounds.length - 1] ??= tournament;
    if (random() < unrest) {
      const { id, userId } = pick(tournament.players, random);
      const event = pick(['joins', 'left', 'removed'], random);
      const after = event === 'joins' ? joined(tournament, String(step), null) : withdrawn(tournament, userId, event);
      if (event !== 'joins') gone.add(id);
      if (typeof after !== 'string') tournament = advanced(after, 0);
    } else {
      const pairing = pick(pairingsDue(tournament), random);
      const ending = pick(random() < unrest ? Object.keys(ENDINGS) : PLAYED_OUT, random);
      const { X, O } = playersBySide(pairing);
      for (const id of [X, O].slice(0, ENDINGS[ending].moves.length)) moved.add(id);
      tournament = play(tournament, pairing, ending);
    }
  }
  return { tournament, moved, gone, roundStarts };
}

/** Tries every way to give each player a new opponent, or a first bye. */
function canAvoidRepeats(field) {
  const others = (...taken) => field.filter((player) => !taken.includes(player));
  if (field.length % 2 === 1) return field.some((idle) => !idle.hasHadBye && canAvoidRepeats(others(idle)));
  const [first, ...rest] = field;
  return !first || rest.some((other) => !first.opponents.includes(other.id) && canAvoidRepeats(others(first, other)));
}

test('from 3 to 64 people who come and go, it ends with fair pairings and a deserved title', () => {
  const random = seededRandom(1);
  const seen = { latecomers: 0, repeats: 0, leadersPassedOver: 0 };
  // Small fields are where pairing gets hard, so they are played more often.
  for (const people of [...upTo(62).map((index) => index + 3), ...upTo(320).map((index) => (index % 8) + 3)]) {
    const { tournament, moved, gone, roundStarts } = simulate(people, random);
    const byes = tournament.rounds.flatMap(({ bye }) => bye ?? []);
    expect(new Set(byes).size).toBe(byes.length);

    for (const { rounds, players } of roundStarts) {
      const { pairings, bye } = rounds.at(-1);
      const staying = players.filter(({ exit }) => !exit).map(({ id }) => id);
      expect([...pairings.flatMap((pairing) => pairing.players), bye ?? []].flat().sort()).toEqual(staying.toSorted());
      const field = staying.map((id) => candidateOf({ ...tournament, rounds: rounds.slice(0, -1) }, id));
      const hasRepeat = pairings.some(({ players: [x, o] }) => field.find(({ id }) => id === x).opponents.includes(o));
      expect(hasRepeat && canAvoidRepeats(field)).toBe(false);
      seen.repeats += Number(hasRepeat);
    }

    const winners = winnersOf(tournament);
    expect(winners.filter(({ id }) => gone.has(id) || !moved.has(id))).toEqual([]);
    expect(winners.length === 0).toBe(tournament.ending.reason === 'abandoned');
    seen.latecomers += tournament.players.length - people;
    seen.leadersPassedOver += Number(winners.length > 0 && !winners.includes(standingsOf(tournament)[0].player));
  }
  for (const [name, count] of Object.entries(seen)) expect(count, name).toBeGreaterThan(0);
});

// docs/tournaments.md quotes these figures.
test('someone who had a bye can win a tie on points against someone who had none', () => {
  const random = seededRandom(1);
  const ties = { won: 0, shared: 0, lost: 0 };
  for (const index of upTo(600)) {
    const ended = playOut(begin(lobby(5 + 2 * (index % 6)), random), () => pick(PLAYED_OUT, random));
    const rows = standingsOf(ended);
    const hadBye = ({ player }) => ended.rounds.some(({ bye }) => bye === player.id);
    for (const holder of rows.filter(hadBye)) {
      for (const { rank } of rows.filter((row) => !hadBye(row) && row.points === holder.points)) {
        ties[holder.rank < rank ? 'won' : holder.rank > rank ? 'lost' : 'shared']++;
      }
    }
  }
  expect(ties).toEqual({ won: 1175, shared: 63, lost: 976 });
});

// Sets what people saw against what is stored.
import { type Game, markOf } from '../../dist/src/games/game.js';
import { markOfPly } from '../../dist/src/rules/board.js';
import type { SqlStore } from '../../dist/src/store/store.js';
import { marksOn } from './classic.js';
import type { Diary } from './load.js';
import { sum } from './statistics.js';

export interface Findings {
  /** Marks that were shown, and are not in the stored game at that point. */
  lost: number;
  /** Stored moves of the person's that no click on that board asked for. */
  doubled: number;
  /** Games that the person's record counts more or less often than they ended. */
  miscounted: number;
}

function lostMarks({ boards }: Diary, moves: readonly number[]): number {
  const lost = boards.flatMap((board) => {
    const played = moves.slice(0, marksOn(board));
    const isStored = (sign: string, cell: number): boolean =>
      played.includes(cell) && markOfPly(played.indexOf(cell)) === sign;
    return [...board].flatMap((sign, cell) => (sign === '.' || isStored(sign, cell) ? [] : sign + cell));
  });
  return new Set(lost).size;
}

function unaskedMoves({ userId, clicks }: Diary, game: Game): number {
  const wasAsked = (cell: number, ply: number): boolean =>
    clicks.some((click) => click.ply === ply && click.cell === cell);
  return game.moves.filter((cell, ply) => markOfPly(ply) === markOf(game, userId) && !wasAsked(cell, ply)).length;
}

/** Each diary's person must have played no other game. */
export async function audit({ games, records }: SqlStore, diaries: readonly Diary[]): Promise<Findings> {
  const findings = { lost: 0, doubled: 0, miscounted: 0 };
  for (const diary of diaries) {
    const { gameId, userId, channel } = diary;
    const game = await games.get(gameId);
    const { variants } = await records.player(channel.guild_id, userId);
    const counted = sum(Object.values(variants).flatMap(Object.values).flatMap(Object.values));
    findings.lost += lostMarks(diary, game?.moves ?? []);
    findings.doubled += game ? unaskedMoves(diary, game) : 0;
    findings.miscounted += Number(counted !== (game?.state === 'ended' ? 1 : 0));
  }
  return findings;
}

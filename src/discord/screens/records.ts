import type { HeadToHead } from '../../games/game.js';
import type { Translator } from '../../language/translator.js';
import { LEVELS } from '../../opponents/levels.js';
import { isProvisional, type Rating, type Standing } from '../../records/ratings.js';
import type { GameResult, PlayerRecord, Tally } from '../../records/records.js';
import { VARIANTS, type Variant } from '../../rules/variants.js';
import { ratingName } from './names.js';
import { type Button, bold, button, card, type Lines, mention, row, type Screen, small, text } from './parts.js';

const RESULT_SIGNS: Record<GameResult, string> = { win: '✅', draw: '➖', loss: '❌', hinted: '💡' };

export interface Stats {
  readonly userId: string;
  readonly isInServer: boolean;
  /** `undefined` if it is not the reader's to see. */
  readonly record: PlayerRecord | undefined;
  readonly ratings: Partial<Record<Variant, Rating>>;
  /** The caller, as X, against that person. */
  readonly rivalry?: { readonly callerId: string; readonly score: HeadToHead };
}

export function statsScreen(t: Translator, color: number, stats: Stats): Screen {
  const { userId, isInServer, record, ratings, rivalry } = stats;
  const rated = VARIANTS.flatMap((variant) => {
    const rating = ratings[variant];
    return rating ? `${t(`variant.${variant}`)} ${ratingName(rating.rating, isProvisional(rating))}` : [];
  });
  const body = text(
    `### ${t(isInServer ? 'stats.title' : 'stats.titleInDms', { player: mention(userId) })}`,
    ...(record ? recordLines(t, record) : [t('stats.private')]),
    rated.length > 0 && t('stats.ratings', { ratings: rated.join(' · ') }),
    rivalry &&
      t('stats.rivalry', {
        score: t('score', {
          x: mention(rivalry.callerId),
          xWins: rivalry.score.X,
          o: mention(userId),
          oWins: rivalry.score.O,
          draws: rivalry.score.draws,
        }),
      }),
  );
  return [card(color, body)];
}

function recordLines(t: Translator, { against, streak, bestStreak, lastResults }: PlayerRecord): Lines {
  if (lastResults.length === 0) return [t('stats.none')];
  const line = (opponent: string, tally: Tally | undefined): string | undefined => {
    if (!tally) return undefined;
    const { win = 0, draw = 0, loss = 0, hinted } = tally;
    const counts = t('stats.tally', { opponent: bold(opponent), wins: win, draws: draw, losses: loss });
    return hinted ? `${counts} · ${t('stats.hinted', { wins: hinted })}` : counts;
  };
  return [
    line(t('stats.people'), against.people),
    ...LEVELS.map((level) => line(t('player.bot', { level: t(`level.${level}`) }), against[level])),
    t('stats.streak', { streak, best: bestStreak }),
    t('stats.last', { results: lastResults.map((result) => RESULT_SIGNS[result]).join(' ') }),
  ];
}

export interface Leaderboard {
  readonly variant: Variant;
  /** Counted from 1. */
  readonly page: number;
  readonly pages: number;
  readonly leaders: readonly Standing[];
  readonly callerId: string;
  readonly own: Standing | undefined;
}

export function leaderboardScreen(t: Translator, color: number, board: Leaderboard): Screen {
  const { variant, page, pages, leaders, callerId, own } = board;
  const title = `### ${t('leaderboard.title', { variant: t(`variant.${variant}`) })}`;
  if (leaders.length === 0) return [card(color, text(title, t('leaderboard.empty')))];

  const entry = (standing: Standing): string =>
    `${bold(`#${standing.rank}`)} ${mention(standing.userId)} ${ratingName(standing.rating, isProvisional(standing))}` +
    ` · ${t('leaderboard.games', { count: standing.games })}`;
  const turnTo = (label: 'previous' | 'next', to: number): Button => ({
    ...button(t(`button.${label}`), { subject: callerId, ply: to, action: 'page', argument: variant }),
    disabled: to < 1 || to > pages,
  });
  const body = text(
    title,
    ...leaders.map(entry),
    `\n${own ? t('leaderboard.own', { entry: entry(own) }) : t('leaderboard.unlisted', { player: mention(callerId) })}`,
    small(t('leaderboard.footer', { page, pages })),
  );
  return [card(color, body, ...(pages > 1 ? [row(turnTo('previous', page - 1), turnTo('next', page + 1))] : []))];
}

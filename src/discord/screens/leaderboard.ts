import type { Translator } from '../../language/translator.js';
import type { Standing } from '../../records/leaderboards.js';
import { type Button, bold, button, card, type Lines, mention, row, type Screen, small, text } from './parts.js';
import { plainText } from './plain-text.js';

export interface Named {
  readonly userId: string;
  readonly name: string | null;
}

/** The texts in which the kinds of leaderboard differ. */
export interface LeaderboardTexts<Row extends Standing> {
  readonly title: string;
  /** Takes the place of the rows while there are none. */
  readonly empty: string;
  /** A line about this leaderboard as a whole, above its rows. */
  readonly news?: string;
  /** Stands above the rows that have no rank. */
  readonly unranked?: string;
  /** Small print that explains the rows. */
  readonly notes: readonly string[];
  /** What follows the name in a row. */
  score(standing: Row): string;
  /** Says that the reader has no row. */
  unlisted(player: string): string;
}

export interface LeaderboardPage<Row extends Standing> {
  /** The argument of the buttons that turn the page. */
  readonly id: string;
  /** Counted from 1. */
  readonly page: number;
  readonly pages: number;
  readonly standings: readonly (Row & Named)[];
  readonly caller: Named;
  readonly own: Row | undefined;
}

/** Discord shows a mention that does not ping as a raw id to readers who have not loaded that person. */
export const nameOrMention = ({ userId, name }: Named): string => (name === null ? mention(userId) : plainText(name));

export function leaderboardScreen<Row extends Standing>(
  t: Translator,
  color: number,
  texts: LeaderboardTexts<Row>,
  { id, page, pages, standings, caller, own }: LeaderboardPage<Row>,
): Screen {
  const head: Lines = [`### ${texts.title}`, texts.news];
  const notes = texts.notes.map(small);
  if (standings.length === 0) return [card(color, text(...head, texts.empty, ...notes))];

  const entry = (standing: Row & Named): string =>
    `${standing.rank === null ? '•' : bold(`#${standing.rank}`)} ${nameOrMention(standing)} · ${texts.score(standing)}`;
  const ranked = standings.filter(({ rank }) => rank !== null);
  const unranked = standings.filter(({ rank }) => rank === null);
  const ownLine = (standing: Row): string =>
    standing.rank === null
      ? t('leaderboard.ownUnranked', { player: nameOrMention(caller), score: texts.score(standing) })
      : t('leaderboard.own', { entry: entry({ ...standing, ...caller }) });
  const body = text(
    ...head,
    ...ranked.map(entry),
    unranked.length > 0 && texts.unranked && bold(texts.unranked),
    ...unranked.map(entry),
    `\n${own ? ownLine(own) : texts.unlisted(nameOrMention(caller))}`,
    ...notes,
    pages > 1 && small(t('leaderboard.page', { page, pages })),
  );
  const turnTo = (label: 'previous' | 'next', to: number): Button => ({
    ...button(t(`button.${label}`), { subject: caller.userId, ply: to, action: 'page', argument: id }),
    disabled: to < 1 || to > pages,
  });
  return [card(color, body, ...(pages > 1 ? [row(turnTo('previous', page - 1), turnTo('next', page + 1))] : []))];
}

import type { Translator } from '../../language/translator.js';
import { LEVELS } from '../../opponents/levels.js';
import { isProvisional, type Rating } from '../../records/ratings.js';
import {
  type GameResult,
  highestBeaten,
  type PlayerRecord,
  sumOf,
  type Tallies,
  type Tally,
} from '../../records/records.js';
import { VARIANTS, type Variant } from '../../rules/variants.js';
import { levelName, ratingName } from './names.js';
import { bold, card, type Lines, mention, type Screen, text } from './parts.js';

const RESULT_SIGNS: Record<GameResult, string> = { win: '✅', draw: '➖', loss: '❌', hinted: '💡' };

export interface Stats {
  readonly userId: string;
  readonly isInServer: boolean;
  /** `undefined` if it is not the reader's to see. */
  readonly record: PlayerRecord | undefined;
  readonly ratings: Partial<Record<Variant, Rating>>;
  /** What other features have to say about the person. */
  readonly lastLines: Lines;
}

export function statsScreen(t: Translator, color: number, stats: Stats): Screen {
  const { userId, isInServer, record, ratings, lastLines } = stats;
  const body = text(
    `### ${t(isInServer ? 'stats.title' : 'stats.titleInDms', { player: mention(userId) })}`,
    ...(record ? recordLines(t, record, ratings) : [t('stats.private')]),
    ...lastLines,
  );
  return [card(color, body)];
}

function recordLines(t: Translator, record: PlayerRecord, ratings: Stats['ratings']): Lines {
  const { variants, earlier, streak, bestStreak, lastResults } = record;
  if (lastResults.length === 0) return [t('stats.none')];
  const hasMetPeople = [...Object.values(variants), earlier?.against].some((tallies) => tallies?.people);
  return [
    ...VARIANTS.flatMap((variant) => variantLines(t, variant, variants[variant], ratings[variant])),
    earlier && earlierLine(t, earlier),
    `\n${t('stats.last', { results: lastResults.map((result) => RESULT_SIGNS[result]).join(' ') })}`,
    hasMetPeople && t('stats.streak', { streak, best: bestStreak }),
  ];
}

function variantLines(t: Translator, variant: Variant, tallies: Tallies = {}, rating?: Rating): Lines {
  const againstBot = LEVELS.flatMap((level) => tallies[level] ?? []);
  if (!rating && !tallies.people && againstBot.length === 0) return [];
  const name = bold(t(`variant.${variant}`));
  const beaten = highestBeaten(tallies);
  return [
    rating ? `${name} · ${t('stats.rating', { rating: ratingName(rating.rating, isProvisional(rating)) })}` : name,
    tallies.people && t('stats.people', { tally: tallyName(t, tallies.people) }),
    againstBot.length > 0 && t('stats.bot', { tally: tallyName(t, sumOf(againstBot)) }),
    beaten && t('stats.highest', { level: levelName(t, variant, beaten) }),
  ];
}

function earlierLine(t: Translator, { against, bestStreak }: NonNullable<PlayerRecord['earlier']>): string {
  const beaten = highestBeaten(against);
  const facts = [
    bold(t('stats.earlier')),
    tallyName(t, sumOf(Object.values(against))),
    bestStreak > 1 && t('stats.earlierStreak', { best: bestStreak }),
    beaten && t('stats.highest', { level: t(`level.${beaten}`) }),
  ];
  return facts.filter(Boolean).join(' · ');
}

/** Each language has its own order for the three numbers. */
function tallyName(t: Translator, { win = 0, draw = 0, loss = 0, hinted }: Tally): string {
  const tally = t('stats.tally', {
    wins: t('stats.wins', { count: win }),
    draws: t('stats.draws', { count: draw }),
    losses: t('stats.losses', { count: loss }),
  });
  return hinted ? t('stats.hinted', { tally, count: hinted }) : tally;
}

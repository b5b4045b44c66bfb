// How each style shows who stood better during a game: as a picture, as one line of bars, or in words.

import type { Translator } from '../../language/translator.js';
import type { Evaluation } from '../../opponents/analysis.js';
import { ranked } from '../../opponents/ranking.js';
import type { Review } from '../../opponents/review.js';
import { upTo } from '../../rules/board.js';
import { attachedPicture } from './content.js';
import { type Block, small } from './parts.js';
import { chartSvg } from './pictures/chart.js';
import { toPng } from './pictures/png.js';
import type { Theme } from './theme.js';

/** From a win for O to a win for X. */
const BARS = '▁▂▃▄▅▆▇';
const EVEN_BAR = (BARS.length - 1) / 2;

/** With its legend, a line of this many bars fits a phone. */
const MAX_BARS = 18;

/** More would take too long to listen to. */
const MAX_STRETCHES = 5;

/** A caption, which says whether the chart holds estimates, and the chart. */
export function chart({ t, style, color }: Theme, review: Review): Block[] {
  const { evaluations } = review;
  const isExact = evaluations.every(({ isProven }) => isProven);
  const caption = small(t(isExact ? 'review.chart.exact' : 'review.chart.estimated'));
  if (style === 'spoken') return [caption, inWords(t, evaluations)];
  if (style !== 'picture') return [caption, inBars(evaluations)];
  const picture = attachedPicture({
    name: 'chart.png',
    description: inWords(t, evaluations),
    make: () => toPng(chartSvg(review, color)),
    fallback: inBars(evaluations),
  });
  return [caption, picture];
}

/** In a long game a bar stands for several moves, and shows the last of them. */
function inBars(evaluations: readonly Evaluation[]): string {
  const count = Math.min(evaluations.length, MAX_BARS);
  const plies = upTo(count).map((index) => Math.ceil(((index + 1) * evaluations.length) / count) - 1);
  const bars = evaluations.filter((_, ply) => plies.includes(ply)).map(barOf);
  return `\`${bars.join('')}\` ↑X ↓O`;
}

/** The highest and the lowest bar are kept for proven wins. */
function barOf({ forX, leader, isProven }: Evaluation): string {
  if (leader === null) return BARS.charAt(EVEN_BAR);
  const steps = isProven ? EVEN_BAR : Math.ceil(Math.abs(forX) * (EVEN_BAR - 1));
  return BARS.charAt(EVEN_BAR + Math.sign(forX) * steps);
}

/** Moves in a row after which the game stood the same. They are counted from 1. */
interface Stretch {
  readonly first: number;
  last: number;
  readonly standing: string;
}

/** Of a game that swung often, it tells the longest stretches and the last one. */
function inWords(t: Translator, evaluations: readonly Evaluation[]): string {
  const stretches: Stretch[] = [];
  for (const [ply, evaluation] of evaluations.entries()) {
    const standing = standingName(t, evaluation);
    const current = stretches.at(-1);
    if (current?.standing === standing) current.last = ply + 1;
    else stretches.push({ first: ply + 1, last: ply + 1, standing });
  }
  const untold = ranked(stretches.slice(0, -1), ({ first, last }) => last - first).slice(MAX_STRETCHES - 1);
  return stretches
    .filter((stretch) => !untold.includes(stretch))
    .map(({ first, last, standing }) =>
      first === last
        ? t('review.chart.move', { number: first, standing })
        : t('review.chart.moves', { first, last, standing }),
    )
    .join(' ');
}

function standingName(t: Translator, { leader, isProven }: Evaluation): string {
  if (leader === null) return t(isProven ? 'review.standing.draw' : 'review.standing.even');
  return t(isProven ? 'review.standing.win' : 'review.standing.ahead', { mark: leader });
}

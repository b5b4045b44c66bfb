import { card, linkTo, type Screen, small, text } from '../../discord/screens/parts.js';
import type { Theme } from '../../discord/screens/theme.js';
import type { Notice } from '../jobs.js';
import { standingsOf, winnersOf } from '../standings.js';
import {
  gamesPerPairing,
  hasStarted,
  type Pairing,
  PLAYERS,
  playerById,
  type Tournament,
  userIdsOf,
} from '../tournament.js';
import { roundName, titleOf } from './overview.js';
import { mentionOf, nameOf, standingRow } from './rows.js';

/** The last message shows this many rows. The tournament's own message has them all. */
const TOP_ROWS = 5;

interface NoticeContent {
  readonly screen: Screen;
  readonly ping: readonly string[];
}

const standingsLink = ({ t }: Theme, tournament: Tournament): string =>
  `[${t('tournament.standings')}](${linkTo(tournament)})`;

/** The line on a board that says which game of the tournament it is. */
export function boardCaption(theme: Theme, tournament: Tournament, { results }: Pairing): string {
  const games = gamesPerPairing(tournament);
  const game = games > 1 ? [theme.t('tournament.game', { game: results.length + 1, games })] : [];
  return [roundName(theme.t, tournament), ...game, standingsLink(theme, tournament)].join(' · ');
}

export function noticeOf(theme: Theme, tournament: Tournament, notice: Notice): NoticeContent {
  if (notice.kind === 'end') return endNotice(theme, tournament);
  const { t } = theme;
  const player = playerById(tournament, notice.player);
  const link = small(standingsLink(theme, tournament));
  if (notice.kind === 'bye') {
    const values = { player: mentionOf(t, player.userId), round: notice.round };
    return { screen: [text(t('tournament.notice.bye', values), link)], ping: userIdsOf([player]) };
  }
  // Whoever has left by choice needs no ping about it.
  const isAbsent = notice.kind === 'absent';
  const opponents = notice.opponent === undefined ? [] : [playerById(tournament, notice.opponent)];
  const body = text(
    t(`tournament.notice.${notice.kind}`, { player: isAbsent ? mentionOf(t, player.userId) : nameOf(t, player) }),
    ...opponents.map(({ userId }) => t('tournament.notice.walkover', { player: mentionOf(t, userId) })),
    link,
  );
  return { screen: [body], ping: userIdsOf(isAbsent ? [player, ...opponents] : opponents) };
}

/** Pings the winners. If there are none, it pings those who are still waiting for a game that will not come. */
function endNotice(theme: Theme, tournament: Tournament): NoticeContent {
  const { t, color } = theme;
  const reason = tournament.ending?.reason ?? 'finished';
  const winners = winnersOf(tournament);
  const addressed = winners.length > 0 ? winners : tournament.players.filter(({ exit }) => !exit);
  const players = addressed.map(({ userId }) => mentionOf(t, userId)).join(', ');
  const top = hasStarted(tournament) ? standingsOf(tournament).slice(0, TOP_ROWS) : [];
  const body = text(
    `### ${titleOf(theme, tournament)}`,
    reason !== 'finished' && t(`tournament.end.${reason}`, PLAYERS),
    winners.length > 0 && t(winners.length === 1 ? 'tournament.winner' : 'tournament.winners', { players }),
    ...top.map((standing) => standingRow(t, tournament, standing)),
    top.length > 0 && small(standingsLink(theme, tournament)),
    winners.length === 0 && players && small(players),
  );
  return { screen: [card(color, body)], ping: userIdsOf(addressed) };
}

// The `history` command: a person's finished games with their reviews, and the export of their own data.
//
//   history.ts    reads a page of games
//   export.ts     reads all that is kept about a person

import { type APISectionComponent, ComponentType } from 'discord-api-types/v10';
import pLimit from 'p-limit';
import { type Context, type Feature, onClick, subcommand } from '../discord/feature.js';
import { nameOrMention } from '../discord/leaderboards.js';
import { user } from '../discord/options.js';
import { ephemeral, type Reply, type ReplyKind, refusal } from '../discord/reply.js';
import { REVIEW } from '../discord/screens/board.js';
import { argument, defineButton, SUBJECT } from '../discord/screens/button.js';
import { attachedFile } from '../discord/screens/content.js';
import { type Button, bold, button, card, mention, row, small, text } from '../discord/screens/parts.js';
import { playerName, ratingName } from '../discord/screens/theme.js';
import { type EndedGame, FORGOTTEN, opponentOf } from '../games/game.js';
import { SECOND } from '../support/time.js';
import { exportText } from './export.js';
import { type HistoryQuery, type OwnOutcome, outcomeFor, readHistory } from './history.js';

/** This many games fit on a phone's screen. */
const PAGE_SIZE = 5;

const RESULT_SIGNS = { win: '✅', draw: '➖', loss: '❌', hinted: '💡', noResult: '⏹️' } as const;

type PageStart = NonNullable<HistoryQuery['from']>;

/** A page begins at a game and not at a number, so it costs the same anywhere, and new games do not shift it. */
const HISTORY_PAGE = defineButton('history', {
  userId: SUBJECT,
  from: argument(parsePageStart, ({ side, endedAt, id }) => `${side}_${endedAt}_${id}`),
});

/** The button names nobody: whoever presses it gets their own data. */
const EXPORT = defineButton('export', {});

function parsePageStart(code: string): PageStart | undefined {
  const [, side, endedAt, id] = /^(older|newer)_(\d{1,15})_(\d{1,20})$/.exec(code) ?? [];
  return id ? { side: side === 'older' ? 'older' : 'newer', endedAt: Number(endedAt), id } : undefined;
}

const historyCommand = subcommand({
  name: 'history',
  description: 'command.history',
  options: { user: user('option.historyUser') },
  isPrivate: true,
  run: (context, { user }) => showPage(context, 'ephemeral', user?.id ?? context.interaction.userId),
});

const onPage = onClick(HISTORY_PAGE, (context, { userId, from }) => showPage(context, 'update', userId, from));

export const historyFeature: Feature = { commands: [historyCommand], buttons: [onPage, onClick(EXPORT, sendExport)] };

async function showPage(context: Context, kind: ReplyKind, userId: string, from?: PageStart): Promise<Reply> {
  const { interaction, t } = context;
  const { guildId } = interaction;
  const isOwn = userId === interaction.userId;
  if (guildId === null && !isOwn) return refusal(t('stats.private'));

  const { color, ratings } = await context.settings.recent(guildId);
  const { games, hasNewer, hasOlder } = await readPage(context, { guildId, userId, publicOnly: !isOwn, from });
  const heading = text(
    `### ${guildId === null ? t('history.titleInDms') : t('history.title', { player: mention(userId) })}`,
    games.length === 0 && t('stats.none'),
    !isOwn && small(t('history.publicOnly')),
  );
  const entries = await Promise.all(games.map((game) => entry(context, userId, game, ratings)));

  const turnTo = (side: PageStart['side'], game: EndedGame | undefined): Button | undefined =>
    game &&
    button(
      t(side === 'newer' ? 'button.previous' : 'button.next'),
      HISTORY_PAGE.id({ userId, from: { side, endedAt: game.ending.at, id: game.id } }),
    );
  const controls = row(
    hasNewer && turnTo('newer', games[0]),
    hasOlder && turnTo('older', games.at(-1)),
    isOwn && button(t('button.export'), EXPORT.id({})),
  );
  return { kind, screen: [card(color, heading, ...entries), ...(controls.components.length > 0 ? [controls] : [])] };
}

interface Page {
  readonly games: readonly EndedGame[];
  readonly hasNewer: boolean;
  readonly hasOlder: boolean;
}

async function readPage({ database }: Context, query: Omit<HistoryQuery, 'limit'>): Promise<Page> {
  // One game more than a page tells whether there is a page beyond it.
  const read = (from?: PageStart): Promise<EndedGame[]> =>
    readHistory(database, { ...query, from, limit: PAGE_SIZE + 1 });
  if (query.from) {
    const games = await read(query.from);
    const hasMore = games.length > PAGE_SIZE;
    if (query.from.side === 'newer' && hasMore) return { games: games.slice(1), hasNewer: true, hasOlder: true };
    if (query.from.side === 'older' && games.length > 0) {
      return { games: games.slice(0, PAGE_SIZE), hasNewer: true, hasOlder: hasMore };
    }
  }
  // The first page also takes the place of one whose games have been deleted since its button was drawn.
  const games = await read();
  return { games: games.slice(0, PAGE_SIZE), hasNewer: false, hasOlder: games.length > PAGE_SIZE };
}

async function entry(
  context: Context,
  userId: string,
  game: EndedGame,
  showsRatings: boolean,
): Promise<APISectionComponent> {
  const { t } = context;
  const { result, rating } = outcomeFor(userId, game);
  const outcome = result === 'win' && game.hinted ? 'hinted' : (result ?? 'noResult');
  const facts = [
    t(`variant.${game.variant}`),
    showsRatings && rating && ratingChangeName(rating),
    game.isPrivate && t('history.private'),
    `<t:${Math.floor(game.ending.at / SECOND)}:d>`,
  ];
  const headline = `${RESULT_SIGNS[outcome]} ${bold(t(`history.${outcome}`))} · ${await opponentName(context, userId, game)}`;
  // A tournament's game can be won without a move, and then has nothing to review.
  const review = button(t('button.review'), REVIEW.id({ gameId: game.id, ply: game.moves.length }));
  return {
    type: ComponentType.Section,
    components: [text(headline, small(facts.filter(Boolean).join(' · ')))],
    accessory: { ...review, disabled: game.moves.length === 0 },
  };
}

async function opponentName({ store, t }: Context, userId: string, game: EndedGame): Promise<string> {
  const opponentId = opponentOf(game, userId);
  if (game.guildId === null || opponentId === null || opponentId === FORGOTTEN) {
    return playerName(t, game, game.players.X === userId ? 'O' : 'X');
  }
  return nameOrMention({ userId: opponentId, name: await store.records.names.get(game.guildId, opponentId) });
}

function ratingChangeName({ before, after, isProvisional }: NonNullable<OwnOutcome['rating']>): string {
  return `${ratingName(after, isProvisional)} (${after < before ? '−' : '+'}${Math.abs(after - before)})`;
}

/** Discord takes a file of this size from anyone, anywhere. */
const MAX_FILE_MEGABYTES = 10;

/** Only two files are made at a time, and a person waits for only one, so that exports cannot fill the memory. */
const twoAtATime = pLimit(2);
const waiting = new Set<string>();

async function sendExport(context: Context): Promise<Reply> {
  const { interaction, t } = context;
  const { userId } = interaction;
  if (!interaction.access.canAttach) return refusal(t('export.cannotSend'));
  if (waiting.has(userId)) return refusal(t('export.running'));
  waiting.add(userId);
  const file = await twoAtATime(() => makeFile(context, userId)).finally(() => waiting.delete(userId));
  if (!file) return refusal(t('export.tooLarge', { megabytes: MAX_FILE_MEGABYTES, id: userId }));
  return ephemeral([text(t('export.done')), attachedFile(`tictactoe-${userId}.json`, file, t('export.cannotSend'))]);
}

/** Resolves to `undefined` as soon as the file would be too large. */
async function makeFile(context: Context, userId: string): Promise<Buffer | undefined> {
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const piece of exportText(context, userId)) {
    pieces.push(Buffer.from(piece));
    bytes += Buffer.byteLength(piece);
    if (bytes > MAX_FILE_MEGABYTES * 2 ** 20) return undefined;
  }
  return Buffer.concat(pieces);
}

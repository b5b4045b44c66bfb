// Playing a game: the buttons under its board, and the commands that do the same by typing. Each hands the work to
// `src/games/`. Most answer with the board that results, but a hint or a question is a private message.

import { type Context, type Feature, onClick, readerTheme, subcommand } from '../src/discord/feature.js';
import { accessOf } from '../src/discord/messages/access.js';
import { integer, opponentIn, opponentOption, required } from '../src/discord/options.js';
import { ephemeral, postBoard, postLiveBoard, type Reply, update, updateBoard } from '../src/discord/reply.js';
import { BACK, BOX, boardScreen, CELL, HINT, invitationScreen, RESIGN } from '../src/discord/screens/board.js';
import { defineButton, SUBJECT, wordFrom } from '../src/discord/screens/button.js';
import {
  blocks,
  button,
  confirmationScreen,
  DISMISS,
  disabled,
  linkTo,
  type Screen,
  text,
} from '../src/discord/screens/parts.js';
import { canMakePictures } from '../src/discord/screens/pictures/png.js';
import { SHOW_GAME } from '../src/discord/screens/refusal.js';
import { drawing } from '../src/discord/screens/styles.js';
import { cellButtonName, type Theme } from '../src/discord/screens/theme.js';
import { viewOf } from '../src/discord/screens/view.js';
import { findBoard, findOwnGame } from '../src/games/find.js';
import { type LiveGame, markOf, positionOf, withNewMessage } from '../src/games/game.js';
import { shown } from '../src/games/lifecycle.js';
import {
  type Click,
  changeView,
  leaveGame,
  move,
  repost,
  resignGame,
  takeHint,
  updateAsPlayer,
} from '../src/games/play.js';
import { isRefusal } from '../src/games/refusal.js';
import { withGrace } from '../src/games/timeouts.js';
import { isLive, loadGame, wasSaved } from '../src/games/update.js';
import { type Hint, outlookFor } from '../src/opponents/analysis.js';
import { type Box, boxOf } from '../src/rules/board.js';
import { type Position, toMove } from '../src/rules/position.js';

/** The "yes" to the question before a resignation, and to the one before a hint. */
export const CONCEDE = defineButton('concede', { gameId: SUBJECT });
const REVEAL = defineButton('reveal', { gameId: SUBJECT });

const onCell = onClick(CELL, async (context, { cell, ...click }) =>
  updateBoard(await move(context, context.interaction, cell, click)),
);

const moveCommand = subcommand({
  name: 'move',
  description: 'command.move',
  options: {
    row: required(integer('option.row')),
    column: required(integer('option.column')),
    opponent: opponentOption,
  },
  async run(context, { row, column, opponent }) {
    const { interaction } = context;
    const game = await findOwnGame(context, interaction, opponentIn(interaction, opponent), 'move');
    return isRefusal(game) ? game : postBoard(await move(context, interaction, { row, column }, { gameId: game.id }));
  },
});

/** Picks a small board in ultimate, or with Back undoes the pick. The pick is not stored: it is only in the buttons. */
async function pickBox(context: Context, { box, ...click }: Click & { box?: Box }): Promise<Reply> {
  const result = await changeView(context, context.interaction, click);
  const isCurrent = !isRefusal(result) && result.game.moves.length === click.ply;
  return updateBoard(result, isCurrent ? box : undefined);
}

const boardCommand = subcommand({
  name: 'board',
  description: 'command.board',
  options: { opponent: opponentOption },
  async run(context, { opponent }) {
    const { interaction } = context;
    const game = await findBoard(context, interaction, opponentIn(interaction, opponent));
    if (isRefusal(game)) return game;
    if (!markOf(game, interaction.userId)) return spectatorsCopy(context, withGrace(context, game));
    return postBoard(await repost(context, interaction, game.id));
  },
});

/** The copy's buttons are disabled, because a click would make it the game's board. */
async function spectatorsCopy(context: Context, game: LiveGame): Promise<Reply> {
  const theme = await readerTheme(context);
  const settings = await context.settings.recent(game.guildId);
  const screen =
    game.state === 'playing'
      ? boardScreen(theme, game)
      : invitationScreen(theme, game, { settings, canPost: accessOf(game.message).canPost });
  return ephemeral([...disabled(screen), text(theme.t('board.copy', { link: linkTo(game) }))]);
}

/** Brings back the board of one of the person's games, from a refusal that names it. */
const onShowGame = onClick(SHOW_GAME, async (context, { gameId }) =>
  postLiveBoard(context.t, await repost(context, withNewMessage(context.interaction), gameId)),
);

const resignCommand = subcommand({
  name: 'resign',
  description: 'command.resign',
  options: { opponent: opponentOption },
  async run(context, { opponent }) {
    const { interaction } = context;
    const game = await findOwnGame(context, interaction, opponentIn(interaction, opponent));
    return isRefusal(game) ? game : postBoard(await resignGame(context, interaction, game.id));
  },
});

/** Resign lies right under the cells, so where a slip of the finger would cost rating or a point it asks first. */
const onResign = onClick(RESIGN, async (context, { gameId }) => {
  const { interaction, t } = context;
  const game = await loadGame(context, gameId, interaction);
  if (!isLive(game)) return updateBoard(game);
  if ((game.arrangement || (game.rated && !game.isPastDailyLimit)) && markOf(game, interaction.userId)) {
    const question = t(game.arrangement ? 'resign.arrangedQuestion' : 'resign.question');
    return ephemeral(confirmationScreen(t, question, 'button.confirmResign', CONCEDE.id({ gameId })));
  }
  return updateBoard(await resignGame(context, interaction, gameId));
});

/** The question's message is private, so the answer to this click cannot edit the board. */
const onConcede = onClick(CONCEDE, async (context, { gameId }) => {
  const { store, clock, interaction, t } = context;
  const game = await store.games.get(gameId);
  if (game && game.state !== 'ended' && game.channelId === interaction.channelId) {
    // Without a live token the outbox may be unable to close the board, so the result is posted as a new one.
    // An arranged game needs no token, because the bot has the permissions to post and edit its board.
    const hasToken = accessOf(game.message).tokens.some(({ expiresAt }) => clock.now() < expiresAt);
    if (!hasToken && !game.arrangement)
      return postBoard(await resignGame(context, withNewMessage(interaction), gameId));
  }
  const hasLeft = await leaveGame(context, interaction.userId, gameId);
  return update([text(t(hasLeft ? 'resign.done' : 'refusal.alreadyOver'))]);
});

/** A game's first hint costs the win, so it asks first. Later ones cost nothing more. */
const onHint = onClick(HINT, async (context, { gameId }) => {
  const { interaction, t } = context;
  const game = await loadGame(context, gameId, interaction);
  if (!isLive(game)) return updateBoard(game);
  if (game.level !== null && !game.hinted && markOf(game, interaction.userId)) {
    return ephemeral(confirmationScreen(t, t('hint.cost'), 'button.confirmHint', REVEAL.id({ gameId })));
  }
  const theme = await readerTheme(context);
  const result = await takeHint(context, interaction, gameId);
  if (isRefusal(result) || !result.hint) return updateBoard(result);
  return ephemeral(hintScreen(theme, positionOf(result.game), result.hint));
});

/** The hint takes the question's place. */
const onReveal = onClick(REVEAL, async (context, { gameId }) => {
  const theme = await readerTheme(context);
  const result = await takeHint(context, context.interaction, gameId);
  if (isRefusal(result)) return result;
  if (!result.hint) return update([text(theme.t('refusal.alreadyOver'))]);
  return update(hintScreen(theme, positionOf(result.game), result.hint));
});

export const hintScreen = (theme: Theme, position: Position, { cell, evaluation }: Hint): Screen =>
  blocks(
    theme.t(`hint.${outlookFor(toMove(position), evaluation)}`, {
      cell: cellButtonName(theme.t, position.variant, cell),
    }),
    // A screen reader would only read out the whole board again.
    theme.style !== 'spoken' && drawing(theme, viewOf(position, { suggested: cell, box: boxOf(cell) })),
  );

// The Style button on a live board. It changes that board, and the style of the presser's later games.

/** The spoken style is left out, because someone who needs it cannot play on if their opponent steps away from it. */
const STEPS = ['text', 'picture', 'emoji'] as const;

type Step = (typeof STEPS)[number];

/** `from` is the style that the board showed, so a double click takes one step. */
const STYLE = defineButton('style', { gameId: SUBJECT, from: wordFrom(STEPS) });

/** A picture that would only be shown as text is skipped, or the button would seem to do nothing. */
function stepAfter({ interaction }: Context, from: Step): Step {
  if (from === 'text') return interaction.access.canAttach && canMakePictures() ? 'picture' : 'emoji';
  return from === 'picture' ? 'emoji' : 'text';
}

const onStyle = onClick(STYLE, async (context, { gameId, from }) => {
  const { store, settings, clock, interaction } = context;
  const style = stepAfter(context, from);
  const server = await settings.recent(interaction.guildId);
  const result = await updateAsPlayer(context, interaction, gameId, (game) =>
    (game.style ?? server.style) === 'spoken' ? undefined : { game: shown({ ...game, style }, clock.now()) },
  );
  if (wasSaved(result)) await store.styles.set(interaction.userId, style);
  return updateBoard(result);
});

const styleButton: Feature['boardButtons'] = (t, game) => {
  const from = STEPS.find((step) => step === game.style);
  return from && { buttons: [button(t('button.style'), STYLE.id({ gameId: game.id, from }))] };
};

export const playFeature: Feature = {
  commands: [moveCommand, boardCommand, resignCommand],
  buttons: [
    onCell,
    onClick(BOX, pickBox),
    onClick(BACK, pickBox),
    onShowGame,
    onResign,
    onConcede,
    onHint,
    onReveal,
    onStyle,
    onClick(DISMISS, ({ t }) => update([text(t('confirmation.dismissed'))])),
  ],
  boardButtons: styleButton,
};

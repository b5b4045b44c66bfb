// The ways into a game: the `start` command, the buttons of an invitation and of a finished board, and those under a
// refusal for want of room.

import { ButtonStyle } from 'discord-api-types/v10';
import {
  type ButtonHandler,
  type Context,
  type Feature,
  onClick,
  publicTranslator,
  type StartRequest,
  subcommand,
} from '../src/discord/feature.js';
import {
  botMayOpenThread,
  isAloneWithBot,
  isForcedPrivate,
  memberMayOpenThread,
} from '../src/discord/interactions/interaction.js';
import { channelAccess } from '../src/discord/messages/access.js';
import { boolean, choice, user } from '../src/discord/options.js';
import { ephemeral, postBoard, postLiveBoard, type Reply, refusal, update, updateBoard } from '../src/discord/reply.js';
import {
  ACCEPT,
  CANCEL,
  DECLINE,
  EASIER,
  GAME_CHOICE,
  type GameChoice,
  HARDER,
  MORE_GAMES,
  REMATCH,
} from '../src/discord/screens/board.js';
import { type ButtonKind, defineButton } from '../src/discord/screens/button.js';
import {
  type Button,
  bold,
  button,
  linkTo,
  row,
  type Screen,
  section,
  small,
  text,
} from '../src/discord/screens/parts.js';
import { START_AGAIN, SWITCH_GAMES } from '../src/discord/screens/refusal.js';
import { levelName } from '../src/discord/screens/theme.js';
import { type Actor, withNewMessage } from '../src/games/game.js';
import { FIRST_MOVERS, type NewGameOptions } from '../src/games/lifecycle.js';
import type { Click } from '../src/games/play.js';
import { isRefusal, type Refusal, refuse } from '../src/games/refusal.js';
import { playRematch, type RematchKind } from '../src/games/rematch.js';
import type { Change } from '../src/games/save.js';
import { PACES, STYLES } from '../src/games/settings.js';
import { acceptChallenge, closeChallenge, createGame, createGameElsewhere } from '../src/games/start.js';
import type { Translator } from '../src/language/translator.js';
import { LEVELS } from '../src/opponents/levels.js';
import { cleanName } from '../src/records/leaderboards.js';
import { VARIANTS } from '../src/rules/variants.js';
import { MINUTE } from '../src/support/time.js';

const NEW_GAME = defineButton('new', { choice: GAME_CHOICE });

const startCommand = subcommand({
  name: 'start',
  description: 'command.start',
  options: {
    opponent: user('option.opponent'),
    difficulty: choice('option.difficulty', LEVELS, (t, level) => t(`level.${level}`)),
    variant: choice('option.variant', VARIANTS, (t, variant) => t(`variant.${variant}`)),
    first: choice('option.first', FIRST_MOVERS, (t, first) => t(`first.${first}`)),
    open: boolean('option.open'),
    rated: boolean('option.rated'),
    pace: choice('option.pace', PACES, (t, pace) => t(`pace.${pace}`)),
    style: choice('option.style', STYLES, (t, style) => t(`style.${style}`)),
  },
  run: startGame,
});

/** The user menu and a host's own commands start their games through this too. */
export async function startGame(context: Context, { opponent, open, style, ...options }: StartRequest): Promise<Reply> {
  const { interaction, t } = context;
  if (style) await context.store.styles.set(interaction.userId, style);
  if (opponent && open) return refusal(t('refusal.openAndOpponent'));
  if (opponent?.id === interaction.userId) return refusal(t('refusal.self'));
  const isAgainstBot = opponent ? opponent.id === interaction.applicationId : !open;
  if (isAgainstBot) return postBoard(await createGame(context, interaction, { ...options, opponent: 'bot' }));

  if (opponent?.isBot) return refusal(t('refusal.otherBot'));
  if (isAloneWithBot(interaction)) return refusal(t('refusal.aloneWithBot'));
  if (isForcedPrivate(interaction)) return refuse('forcedPrivate');
  return postBoard(
    await createGame(context, interaction, { ...options, opponent: opponent ? { userId: opponent.id } : 'anyone' }),
  );
}

const onAccept = onClick(ACCEPT, async (context, { gameId }) =>
  updateBoard(await acceptChallenge(context, context.interaction, gameId)),
);

const onDecline = onClick(DECLINE, async (context, { gameId }) =>
  updateBoard(await closeChallenge(context, context.interaction, gameId, 'declined')),
);

const onCancel = onClick(CANCEL, async (context, { gameId }) =>
  updateBoard(await closeChallenge(context, context.interaction, gameId, 'cancelled')),
);

/** The next game is a new message, so the finished board stays. */
const onRematch = (kind: ButtonKind<Click>, rematch: RematchKind): ButtonHandler =>
  onClick(kind, async (context, { gameId }) =>
    postBoard(await playRematch(context, context.interaction, gameId, rematch)),
  );

/** Anyone may press More games, since whatever they pick is a game of their own. */
const onMoreGames = onClick(MORE_GAMES, ({ interaction, t }, { played }) => {
  const hasOthers = !isAloneWithBot(interaction) && !isForcedPrivate(interaction);
  return ephemeral(moreGamesScreen(t, played, hasOthers));
});

/** Each button starts a game that differs in one thing from the one just played. */
export function moreGamesScreen(t: Translator, { variant, level }: GameChoice, hasOthers: boolean): Screen {
  const start = (label: string, choice: GameChoice, style?: Button['style']): Button =>
    button(label, NEW_GAME.id({ choice }), style);
  const variants = VARIANTS.filter((other) => other !== variant);
  const levels = LEVELS.filter((other) => other !== level);
  const variantName = bold(t(`variant.${variant}`));
  const openChallenge = [
    text(t('moreGames.people', { variant: variantName })),
    row(start(t('button.openChallenge'), { variant, level: 'open' }, ButtonStyle.Primary)),
  ];
  return [
    text(t('moreGames.variants')),
    ...variants.map((other) =>
      section(start(t(`variant.${other}`), { variant: other, level }), small(t(`rule.${other}`))),
    ),
    text(t('moreGames.levels', { variant: variantName })),
    row(...levels.map((other) => start(levelName(t, variant, other), { variant, level: other }))),
    ...(hasOthers ? openChallenge : []),
  ];
}

/** Starts a game as the typed command does. It inherits no `data`, which a host gave for a game on other terms. */
const onNewGame = onClick(NEW_GAME, (context, { choice: { variant, level } }) =>
  startGame(context, level === 'open' ? { variant, open: true } : { variant, difficulty: level }),
);

/** The game that is given up ends in the same transaction, and so only if the new game begins. */
const onStartAgain = onClick(START_AGAIN, async (context, { givesUp, restart }) => {
  const { place, variant, opponent, mark, pace, rated } = restart;
  const options: NewGameOptions = {
    ...{ variant, pace, rated },
    opponent: /^\d/.test(opponent) ? { userId: opponent } : opponent === 'open' ? 'anyone' : 'bot',
    difficulty: LEVELS.find((level) => level === opponent),
    first: mark === 'any' ? undefined : mark === 'X' ? 'me' : 'opponent',
    isPrivate: place === 'private' || undefined,
  };
  if (place === 'thread') return startInThread(context, options);
  return postBoard(await createGame(context, { ...context.interaction, givesUp }, options));
});

/** The click is on a private message, so the board is posted anew. */
const onSwitchGames = onClick(SWITCH_GAMES, async (context, { givesUp, other: { way, gameId } }) => {
  const actor = { ...withNewMessage(context.interaction), givesUp };
  const starting =
    way === 'accept' ? acceptChallenge(context, actor, gameId) : playRematch(context, actor, gameId, 'rematch');
  return postLiveBoard(context.t, await starting);
});

async function startInThread(context: Context, options: NewGameOptions): Promise<Reply> {
  const { store, clock, interaction, t } = context;
  const { id, userId, messageId } = interaction;
  if (!botMayOpenThread(interaction) || !memberMayOpenThread(interaction)) return refuse('noThread');
  if (!(await store.commands.add(id))) return { refused: 'repeated' };

  // Discord cannot tell a double tap from two requests for a thread, so the first tap claims the button.
  const now = clock.now();
  const claim = { userId, topic: `thread from ${messageId}`, item: id, gameId: id, limit: 1, now, until: now + MINUTE };
  if ((await store.quotas.claim(claim)) !== 'granted') return refusal(t('thread.alreadyOpened'));

  let result: Change | Refusal | undefined;
  try {
    result = await createGameElsewhere(context, interaction, options, () => openThread(context));
    return isRefusal(result) ? result : update([text(t('thread.opened', { link: linkTo(result.game) }))]);
  } finally {
    if (!result || isRefusal(result)) await store.quotas.release(userId, id);
  }
}

/** Resolves to the person as an actor in their new thread. */
async function openThread(context: Context): Promise<Actor | Refusal> {
  const { settings, messages, interaction } = context;
  const { id, userId, guildId, channelLocale, displayName = '', access } = interaction;
  const t = publicTranslator(context, await settings.recent(guildId));
  // A clean name has at most 32 characters, and a thread's name at most 100.
  const channelId = await messages.openThreadFor(
    interaction,
    t('thread.name', { name: cleanName(displayName) ?? '…' }),
  );
  if (!channelId) return refuse('noThread');
  return {
    id,
    userId,
    guildId,
    channelLocale,
    channelId,
    messageId: null,
    access: channelAccess(access.canRead, access.canAttach),
  };
}

export const startFeature: Feature = {
  commands: [startCommand],
  buttons: [
    onAccept,
    onDecline,
    onCancel,
    onRematch(REMATCH, 'rematch'),
    onRematch(HARDER, 'harder'),
    onRematch(EASIER, 'easier'),
    onMoreGames,
    onNewGame,
    onStartAgain,
    onSwitchGames,
  ],
  tips: ['help.bot', 'help.friend', 'help.slow', 'help.style'],
};

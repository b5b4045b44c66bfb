import { type EndedGame, type Game, hasBegun, type LiveGame, peopleIn } from '../../games/game.js';
import type { GameService } from '../../games/service.js';
import type { Settings } from '../../games/settings.js';
import { withGrace } from '../../games/timeouts.js';
import type { Languages } from '../../language/languages.js';
import type { Translator } from '../../language/translator.js';
import type { Box } from '../../rules/board.js';
import { timedCache } from '../../support/cache.js';
import { MINUTE } from '../../support/time.js';
import {
  type BoardAddition,
  boardScreen,
  challengePingScreen,
  invitationScreen,
  reminderScreen,
  resultPingScreen,
} from '../screens/board.js';
import type { Content } from '../screens/content.js';
import { linkTo, type Screen, small, text } from '../screens/parts.js';
import { LETTERS, type Theme, themeOf } from '../screens/theme.js';
import { accessOf } from './access.js';

/** Emoji that Discord has refused are left out for this long, so that not every click needs two requests. */
const EMOJI_RETRY_MS = 10 * MINUTE;

type RendererParts = Pick<GameService, 'settings' | 'hooks' | 'uptime' | 'clock'>;

/** Asks the features what they add to a live board. */
type Additions = (t: Translator, game: LiveGame) => BoardAddition[];

/** Turns a game into the content of its message, in its server's language, colour and emoji, and its players' style. */
export class BoardRenderer {
  readonly #service: RendererParts;
  readonly #languages: Languages;
  readonly #additionsTo: Additions;
  readonly #refusedEmoji;

  constructor(service: RendererParts, languages: Languages, additionsTo: Additions) {
    this.#additionsTo = additionsTo;
    this.#service = service;
    this.#languages = languages;
    this.#refusedEmoji = timedCache<true>(service.clock, EMOJI_RETRY_MS);
  }

  /** `box` is the small board that the player has picked, in ultimate. */
  async board(game: Game, box?: Box): Promise<Content> {
    const theme = await this.#themeOf(game);
    const mentions = peopleIn(game);
    const pair = `${theme.emoji.X} ${theme.emoji.O}`;
    const withLetters = (): Screen => this.#screenOf({ ...theme, emoji: LETTERS }, game, box);
    if (!(theme.emoji.X ?? theme.emoji.O) || this.#refusedEmoji.has(pair)) return { screen: withLetters(), mentions };
    const onEmojiFault = async (): Promise<Screen> => {
      this.#refusedEmoji.set(pair, true);
      return withLetters();
    };
    return { screen: this.#screenOf(theme, game, box), mentions, onEmojiFault };
  }

  /** What is left on a message when its game has moved to another one. */
  async link(game: Game): Promise<Content> {
    const { t } = await this.#themeOf(game);
    return { screen: [text(small(t('board.moved', { link: linkTo(game) })))] };
  }

  async challengePing(game: Game, userId: string): Promise<Content> {
    return { screen: challengePingScreen((await this.#themeOf(game)).t, game), ping: [userId] };
  }

  async reminder(game: LiveGame): Promise<Content> {
    return { screen: reminderScreen((await this.#themeOf(game)).t, withGrace(this.#service, game)) };
  }

  async result(game: EndedGame, userIds: readonly string[]): Promise<Content> {
    return { screen: resultPingScreen((await this.#themeOf(game)).t, game, userIds) };
  }

  async #themeOf(game: Game): Promise<Theme & { readonly settings: Settings }> {
    // The game is stored by now, so it must be shown even if the settings cannot be read.
    const { settings: all } = this.#service;
    const settings = await all.recent(game.guildId).catch(() => all.defaults);
    return { settings, ...themeOf(this.#languages.translator(settings.language ?? game.locale), settings, game.style) };
  }

  #screenOf(theme: Theme & { readonly settings: Settings }, stored: Game, box: Box | undefined): Screen {
    const game = stored.state === 'ended' ? stored : withGrace(this.#service, stored);
    const hostLine = this.#service.hooks.lineFor(game);
    const additions = game.state === 'playing' ? this.#additionsTo(theme.t, { ...game, style: theme.style }) : [];
    if (hasBegun(game)) return boardScreen(theme, game, { box, hostLine, additions });
    return invitationScreen(theme, game, {
      settings: theme.settings,
      canPost: accessOf(game.message).canPost,
      hostLine,
    });
  }
}

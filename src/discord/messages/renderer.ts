import { type Game, hasBegun } from '../../games/game.js';
import type { GameService } from '../../games/service.js';
import { effectiveDeadline } from '../../games/timeouts.js';
import type { Languages } from '../../language/languages.js';
import type { Box } from '../../rules/nested.js';
import { timedCache } from '../../support/cache.js';
import { MINUTE } from '../../support/time.js';
import { boardScreen } from '../screens/board.js';
import type { Content } from '../screens/content.js';
import { invitationScreen } from '../screens/invitation.js';
import { linkTo, type Screen, small, text } from '../screens/parts.js';
import { LETTERS, type Theme, themeOf } from '../screens/theme.js';

/** Emoji that Discord has refused are left out for this long, so that not every click needs two requests. */
const EMOJI_RETRY_MS = 10 * MINUTE;

type RendererParts = Pick<GameService, 'settings' | 'host' | 'uptime' | 'clock'>;

/** Turns a game into the content of its message, in its server's language, colour and emoji, and its players' style. */
export class BoardRenderer {
  readonly #service: RendererParts;
  readonly #languages: Languages;
  readonly #refusedEmoji;

  constructor(service: RendererParts, languages: Languages) {
    this.#service = service;
    this.#languages = languages;
    this.#refusedEmoji = timedCache<true>(service.clock, EMOJI_RETRY_MS);
  }

  /** `box` is the small board that the player has picked, in ultimate. */
  async board(game: Game, box?: Box): Promise<Content> {
    const theme = await this.#themeOf(game);
    const pair = `${theme.emoji.X} ${theme.emoji.O}`;
    const withLetters = (): Screen => this.#screenOf({ ...theme, emoji: LETTERS }, game, box);
    if (!(theme.emoji.X ?? theme.emoji.O) || this.#refusedEmoji.has(pair)) return { screen: withLetters() };
    const onEmojiFault = async (): Promise<Screen> => {
      this.#refusedEmoji.set(pair, true);
      return withLetters();
    };
    return { screen: this.#screenOf(theme, game, box), onEmojiFault };
  }

  /** What is left on a message when its game has moved to another one. */
  async link(game: Game): Promise<Content> {
    const { t } = await this.#themeOf(game);
    return { screen: [text(small(t('board.moved', { link: linkTo(game) })))] };
  }

  async #themeOf(game: Game): Promise<Theme> {
    // The game is stored by now, so it must be shown even if the settings cannot be read.
    const { settings } = this.#service;
    const recent = await settings.recent(game.guildId).catch(() => settings.defaults);
    return themeOf(this.#languages.translator(recent.language ?? game.locale), recent, game.style);
  }

  #screenOf(theme: Theme, stored: Game, box: Box | undefined): Screen {
    // After downtime a player has longer than the stored deadline, and the board says so.
    const deadline = stored.state === 'ended' ? Infinity : effectiveDeadline(this.#service, stored);
    const game = deadline > stored.deadline && deadline < Infinity ? { ...stored, deadline } : stored;
    const hostLine = this.#service.host.lineFor(game);
    return hasBegun(game) ? boardScreen(theme, game, { box, hostLine }) : invitationScreen(theme, game, hostLine);
  }
}

import { RESTJSONErrorCodes } from 'discord-api-types/v10';
import { type Game, hasBegun } from '../../games/game.js';
import type { GameService } from '../../games/service.js';
import type { Languages } from '../../language/languages.js';
import type { Box } from '../../rules/nested.js';
import { MINUTE } from '../../support/time.js';
import type { Failure } from '../rest/response.js';
import { boardScreen } from '../screens/board.js';
import { invitationScreen } from '../screens/invitation.js';
import { linkTo, type Screen, small, text } from '../screens/parts.js';
import type { Theme } from '../screens/theme.js';
import { InFlightEdits, type Watched } from './in-flight-edits.js';

const EMOJI_RETRY_MS = 10 * MINUTE;
const LETTERS = { X: null, O: null };

/** An emoji that was deleted, or that the bot may not use, makes Discord refuse the whole message. */
export const mayBeEmojiFault = ({ code }: Failure): boolean =>
  code === RESTJSONErrorCodes.InvalidFormBodyOrContentType || code === RESTJSONErrorCodes.UnknownEmoji;

type Surroundings = Pick<GameService, 'settings' | 'host' | 'uptime' | 'now'>;

interface Occasion {
  readonly box?: Box;
  /** The number of moves on the board whose click made the latest move, if this is the answer to that click. */
  readonly clickedPly?: number;
}

type Send<Sent> = (screen: Screen) => Promise<Sent | Failure>;

/** Turns a game into its screen, in its server's language and looks. */
export class Painter {
  readonly #service: Surroundings;
  readonly #languages: Languages;
  readonly #refusedEmoji = new Set<string>();
  readonly #crossings = new InFlightEdits();
  #retryEmojiAt = 0;

  constructor(service: Surroundings, languages: Languages) {
    this.#service = service;
    this.#languages = languages;
  }

  /** Sends the game's screen. */
  paint<Sent extends { readonly ok: true }>(
    game: Game,
    send: Send<Sent>,
    { box, clickedPly }: Occasion = {},
  ): Promise<Watched<Sent | Failure>> {
    return this.#crossings.watch(game, this.#sendInBestLooks(game, send, box), clickedPly);
  }

  /** What is left on a copy that is no longer the board. */
  async pointerTo(game: Game): Promise<Screen> {
    const { t } = await this.#themeOf(game);
    return [text(small(t('board.moved', { link: linkTo(game) })))];
  }

  /** If Discord refuses the server's emoji, the screen is sent again with letters. */
  async #sendInBestLooks<Sent extends { readonly ok: true }>(
    game: Game,
    send: Send<Sent>,
    box?: Box,
  ): Promise<Sent | Failure> {
    const theme = await this.#themeOf(game);
    const pair = `${theme.emoji.X} ${theme.emoji.O}`;
    const hasEmoji = Boolean(theme.emoji.X ?? theme.emoji.O) && !this.#isRefused(pair);
    if (hasEmoji) {
      const sent = await send(this.#screenOf(theme, game, box));
      if (sent.ok || !mayBeEmojiFault(sent)) return sent;
      this.#refusedEmoji.add(pair);
    }
    return send(this.#screenOf({ ...theme, emoji: LETTERS }, game, box));
  }

  async #themeOf(game: Game): Promise<Theme> {
    // The game is stored by now, so it must be shown even if the settings cannot be read.
    const { settings } = this.#service;
    const { language, color, xEmoji, oEmoji } = await settings.recent(game.guildId).catch(() => settings.defaults);
    return { t: this.#languages.translator(language ?? game.locale), color, emoji: { X: xEmoji, O: oEmoji } };
  }

  #screenOf(theme: Theme, stored: Game, box: Box | undefined): Screen {
    const game = this.#withTrueDeadline(stored);
    const hostLine = this.#service.host.lineFor(game);
    return hasBegun(game) ? boardScreen(theme, game, { box, hostLine }) : invitationScreen(theme, game, hostLine);
  }

  #withTrueDeadline(game: Game): Game {
    const safeUntil = game.state === 'ended' ? 0 : this.#service.uptime.safeUntil(game);
    return safeUntil > game.deadline && safeUntil < Infinity ? { ...game, deadline: safeUntil } : game;
  }

  #isRefused(pair: string): boolean {
    if (this.#service.now() >= this.#retryEmojiAt) {
      this.#refusedEmoji.clear();
      this.#retryEmojiAt = this.#service.now() + EMOJI_RETRY_MS;
    }
    return this.#refusedEmoji.has(pair);
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import type { Address, Game, Token } from '../../games/game.js';
import type { Boards } from '../../games/service.js';
import { type Clock, MINUTE, SECOND } from '../../support/time.js';
import type { DiscordApi, RequestOptions } from '../rest/api.js';
import { type ApiResponse, type Failure, isFateUnknown } from '../rest/response.js';
import { buttonsIn } from '../screens/button-id.js';
import { messageOf, type Screen } from '../screens/parts.js';
import type { Painter } from './renderer.js';

const { UnknownWebhook, UnknownMessage, UnknownChannel } = RESTJSONErrorCodes;

const TOKEN_LIFE_MS = 15 * MINUTE - 10 * SECOND;
/** Short enough to try another way and still close a board within three seconds. */
const QUICK_MS = SECOND;
/** The last way to edit may have to queue behind the bot's rate limit. */
const PATIENT_MS = 15 * SECOND;
const LANDING_MS = 300;
const REACHABLE_FOR_MS = 2 * SECOND;

const NO_WAY: Failure = { ok: false, status: 404, code: 0, message: 'the board has no address' };

/** A logged-in connection to Discord. */
export interface DiscordConnection {
  readonly api: DiscordApi;
  readonly applicationId: string;
}

/** Reads and edits boards without a click to answer: through a token while one lives, or else through the channel. */
export class DiscordBoards implements Boards {
  readonly #connection: () => DiscordConnection;
  readonly #painter: Painter;
  readonly #now: Clock;
  #probe: { readonly at: number; readonly result: Promise<boolean> } | undefined;

  constructor(connection: () => DiscordConnection, painter: Painter, now: Clock) {
    this.#connection = connection;
    this.#painter = painter;
    this.#now = now;
  }

  async look(game: Game): Promise<'current' | 'stale' | 'unknown'> {
    const message = await this.#reach('get', game.channelId, game.address, { timeoutMs: QUICK_MS });
    if (!message.ok) return 'unknown';
    const [first] = buttonsIn(message.body.components);
    const isCurrent = first?.ply === game.moves.length && (first.action === 'accept') === (game.state === 'invited');
    return isCurrent ? 'current' : 'stale';
  }

  async find(game: Game, token: Token): Promise<{ messageId: string } | 'missing' | 'unknown'> {
    if (!this.#isAlive(token)) return 'unknown';
    const fetchOriginal = (): Promise<ApiResponse<APIMessage>> => this.#throughToken('get', token, null, {});
    let message = await fetchOriginal();
    // An answer can land a moment after its request has failed.
    if (!message.ok && message.code === UnknownWebhook) message = await sleep(LANDING_MS).then(fetchOriginal);
    if (!message.ok)
      return [UnknownWebhook, UnknownMessage, UnknownChannel].includes(message.code) ? 'missing' : 'unknown';
    const isBoard = buttonsIn(message.body.components).some(({ subject }) => subject === game.id);
    return isBoard ? { messageId: message.body.id } : 'missing';
  }

  async draw(game: Game): Promise<boolean> {
    return (await this.#painter.paint(game, (screen) => this.#edit(game.channelId, game.address, screen))).ok;
  }

  async retire(game: Game, earlier: Address): Promise<void> {
    await this.#edit(game.channelId, earlier, await this.#painter.pointerTo(game));
  }

  isReachable(): Promise<boolean> {
    if (!this.#probe || this.#now() - this.#probe.at >= REACHABLE_FOR_MS) {
      const answer = this.#connection().api.anonymously('get', Routes.gateway(), { timeoutMs: REACHABLE_FOR_MS });
      this.#probe = { at: this.#now(), result: answer.then((result) => result.ok || !isFateUnknown(result)) };
    }
    return this.#probe.result;
  }

  #edit(channelId: string, address: Address, screen: Screen): Promise<ApiResponse<APIMessage>> {
    return this.#reach('patch', channelId, address, { body: messageOf(screen), timeoutMs: PATIENT_MS });
  }

  async #reach(
    method: 'get' | 'patch',
    channelId: string,
    address: Address,
    options: RequestOptions,
  ): Promise<ApiResponse<APIMessage>> {
    const { messageId, tokens } = address;
    if (messageId === null) return NO_WAY;
    let failure = NO_WAY;
    for (const token of tokens.filter((candidate) => this.#isAlive(candidate))) {
      const answer = await this.#throughToken(method, token, messageId, options);
      if (answer.ok) return answer;
      failure = answer;
      // An earlier token helps only if this one's own answer never landed.
      if (answer.code !== UnknownWebhook) break;
    }
    const answer = await this.#connection().api.asBot<APIMessage>(
      method,
      Routes.channelMessage(channelId, messageId),
      options,
    );
    // What Discord said of the message itself tells more than a channel that is closed to us.
    return answer.ok || failure.status !== 400 ? answer : failure;
  }

  #throughToken(
    method: 'get' | 'patch',
    token: Token,
    messageId: string | null,
    options: RequestOptions,
  ): Promise<ApiResponse<APIMessage>> {
    const { api, applicationId } = this.#connection();
    const route = Routes.webhookMessage(applicationId, token.value, (token.isFollowUp && messageId) || '@original');
    return api.anonymously(method, route, { ...options, timeoutMs: QUICK_MS });
  }

  #isAlive({ issuedAt }: Token): boolean {
    return this.#now() - issuedAt < TOKEN_LIFE_MS;
  }
}

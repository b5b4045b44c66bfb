import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { App } from '../discord/feature.js';
import type { InteractionOutcome } from '../discord/interactions/router.js';
import type { Failure } from '../discord/rest/response.js';
import { type Endpoint, listen } from '../support/server.js';

/** A series that first appears at 1 shows no increase, so an alert would miss the first error. */
const AT_START: Record<InteractionOutcome, 0> = {
  answered: 0,
  refused: 0,
  repeated: 0,
  outage: 0,
  error: 0,
  undelivered: 0,
  overload: 0,
};

/** `/healthz` and `/metrics`, for whoever operates the bot. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #interactions = new Counter({
    name: 'tictactoe_interactions_total',
    help: 'Commands and clicks, by how they came out.',
    labelNames: ['outcome'],
    registers: [this.#registry],
  });
  readonly #answerTime = new Histogram({
    name: 'tictactoe_answer_seconds',
    help: 'From the arrival of an interaction until Discord has taken its answer.',
    buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5],
    registers: [this.#registry],
  });
  readonly #discordErrors = new Counter({
    name: 'tictactoe_discord_errors_total',
    help: 'Failed requests to Discord. Status 0 means that there was no answer.',
    labelNames: ['status', 'code'],
    registers: [this.#registry],
  });

  countOutcome(outcome: InteractionOutcome, seconds: number): void {
    this.#interactions.inc({ outcome });
    this.#answerTime.observe(seconds);
  }

  countFailure({ status, code }: Failure): void {
    this.#discordErrors.inc({ status, code });
  }

  async serve(endpoint: Endpoint, { store, engine }: App, isDiscordUp: () => Promise<boolean>): Promise<void> {
    for (const [outcome, count] of Object.entries(AT_START)) this.#interactions.inc({ outcome }, count);
    collectDefaultMetrics({ register: this.#registry });
    this.#gauge('tictactoe_live_games', 'Games and challenges in the database.', () => store.games.countLive());
    this.#gauge('tictactoe_search_queue', 'Searches that run or wait in this process.', async () => engine.queued);

    const health = async (): Promise<Record<string, boolean>> => {
      const [discord, database] = await Promise.all([
        isDiscordUp(),
        store.checkHealth().then(
          () => !store.database.isDamaged,
          () => false,
        ),
      ]);
      return { discord, database };
    };
    await listen(endpoint, 'METRICS_', async (request, response) => {
      const path = request.url?.split('?')[0];
      if (path === '/metrics') {
        const page = await this.#registry.metrics();
        response.writeHead(200, { 'content-type': this.#registry.contentType }).end(page);
      } else if (path === '/healthz') {
        const checks = await health();
        const status = Object.values(checks).every(Boolean) ? 200 : 503;
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(checks));
      } else {
        response.writeHead(404).end();
      }
    });
  }

  /** A value that cannot be read must not take the other metrics with it. */
  #gauge(name: string, help: string, read: () => Promise<number>): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: [this.#registry],
      collect: async () => gauge.set(await read().catch(() => Number.NaN)),
    });
  }
}

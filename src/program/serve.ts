import { REST } from '@discordjs/rest';
import { ApplicationIntegrationType } from 'discord-api-types/v10';
import { Bot } from '../discord/bot.js';
import type { Registry } from '../discord/commands/command.js';
import { DiscordApi } from '../discord/rest/api.js';
import { type Application, fetchApplication, inviteLink } from '../discord/rest/application.js';
import type { Transport } from '../discord/transports/transport.js';
import { openDatabase } from '../store/open.js';
import { storeOn } from '../store/store.js';
import { Damage, SetupError } from '../support/errors.js';
import type { Logger } from '../support/log.js';
import { retrying } from '../support/retry.js';
import { SECOND, within } from '../support/time.js';
import type { Config } from './config.js';
import { createLogger } from './logger.js';
import { untilStopped } from './stopping.js';

/** The time for a shutdown. Docker and systemd wait longer than this before they kill a process. */
const SHUTDOWN_MS = 8 * SECOND;

/** This many attempts outlast a database that starts along with the bot. After that, a supervisor should restart it. */
const DATABASE_ATTEMPTS = 4;

export const restOf = (config: Config, token: string): REST =>
  new REST({ api: config.DISCORD_API_URL, retries: 1, timeout: 10 * SECOND }).setToken(token);

/** Runs the bot until a signal, or until Discord refuses the connection for good. */
export async function serve(registry: Registry, config: Config, token: string): Promise<void> {
  const log = createLogger(config.LOG_LEVEL);
  const stopped = untilStopped();
  const database = await Promise.race([
    stopped,
    retrying(log, () => openDatabase(config.DATABASE_URL, log), DATABASE_ATTEMPTS),
  ]);
  if (!database) return;

  const metrics = config.METRICS_PORT === undefined ? undefined : new (await import('./metrics.js')).Metrics();
  const api = new DiscordApi(restOf(config, token), (failure) => metrics?.countFailure(failure));
  const connection = { api, applicationId: '' };
  const bot = new Bot({
    registry,
    log,
    store: storeOn(database),
    keepGamesDays: config.KEEP_GAMES_DAYS,
    connection: () => connection,
    defaults: {
      turnSeconds: config.TURN_SECONDS,
      challengeSeconds: config.CHALLENGE_SECONDS,
      slowTurnSeconds: config.SLOW_TURN_SECONDS,
      gamesPerChannel: config.GAMES_PER_CHANNEL,
      pings: config.PINGS,
    },
    onOutcome: (outcome, seconds) => metrics?.countOutcome(outcome, seconds),
  });

  let transport: Transport | undefined;
  const run = async (): Promise<never> => {
    const { games } = bot.service.store;
    // Counting reads whole indexes, and so may be what finds a damaged page. That must not stop the start.
    const counts = await Promise.all([games.countLive(), games.countFinished()]).catch(ignoreDamage);
    if (counts) log.info(`Database ${database.name} holds ${counts[0]} live and ${counts[1]} finished games.`);
    const endpoint = { host: config.METRICS_HOST, port: config.METRICS_PORT ?? 0 };
    await metrics?.serve(endpoint, bot, async () => Boolean(transport?.isConnected()) && !(await api.findOutage()));

    const application = await retrying(log, () => fetchApplication(api));
    connection.applicationId = application.id;
    if (config.TRANSPORT === 'gateway') refuseEndpoint(application);
    await retrying(log, () => bot.register(application));
    printInvitation(log, application);
    transport = await openTransport(bot, log, config, application, { token, api });
    bot.service.scheduler.start();
    return transport.failure;
  };

  try {
    await Promise.race([stopped, run()]);
    log.info('Stopping.');
  } finally {
    await within(
      SHUTDOWN_MS,
      Promise.resolve(transport?.close()).then(() => bot.close()),
    );
  }
}

async function openTransport(
  bot: Bot,
  log: Logger,
  config: Config,
  application: Application,
  login: { token: string; api: DiscordApi },
): Promise<Transport> {
  if (config.TRANSPORT === 'gateway') {
    const { openGateway } = await import('../discord/transports/gateway.js');
    return openGateway(bot, log, { ...login, shardCount: config.SHARD_COUNT, shardIds: config.SHARD_IDS });
  }
  const { openHttp, PATH } = await import('../discord/transports/http.js');
  const transport = await openHttp(bot, log, application, { host: config.HOST, port: config.PORT });
  log.info(`Serving ${PATH} on ${config.HOST}, port ${config.PORT}.`);
  const field = `"Interactions Endpoint URL" at ${portalOf(application)}`;
  if (application.endpointUrl) log.info(`Discord posts to ${application.endpointUrl}, the ${field}.`);
  else log.warn(`Discord does not post here yet. Enter https://<your domain>${PATH} as the ${field}.`);
  return transport;
}

function ignoreDamage(error: unknown): undefined {
  if (!(error instanceof Damage)) throw error;
}

const portalOf = ({ id }: Application): string => `https://discord.com/developers/applications/${id}/information`;

function refuseEndpoint(application: Application): void {
  if (!application.endpointUrl) return;
  throw new SetupError(
    `Discord sends this application's interactions to ${application.endpointUrl}, so none would arrive over the ` +
      `gateway. Clear "Interactions Endpoint URL" at ${portalOf(application)}, or set TRANSPORT=http.`,
  );
}

function printInvitation(log: Logger, application: Application): void {
  for (const install of application.installs) {
    const where = install === ApplicationIntegrationType.GuildInstall ? 'a server' : 'your own account';
    log.info(`Add ${application.name} to ${where}: ${inviteLink(application.id, install)}`);
  }
}

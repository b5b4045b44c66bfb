// The standalone bot's life: it opens the database, registers its commands, connects, and runs until it is told to stop.

import { REST } from '@discordjs/rest';
import { ApplicationIntegrationType } from 'discord-api-types/v10';
import { createApp } from '../discord/app.js';
import type { App, Registry } from '../discord/feature.js';
import { Router } from '../discord/interactions/router.js';
import {
  type Definition,
  definitionsOf,
  isOneOf,
  listCommands,
  registerCommands,
  takenNames,
} from '../discord/registration.js';
import { DiscordApi, type DiscordConnection } from '../discord/rest/api.js';
import { type Application, fetchApplication, inviteLink } from '../discord/rest/application.js';
import type { Failure } from '../discord/rest/response.js';
import type { Transport } from '../discord/transports/transport.js';
import { openDatabase } from '../store/open.js';
import { Damage, type Logger, SetupError } from '../support/errors.js';
import { retrying } from '../support/tasks.js';
import { SECOND, within } from '../support/time.js';
import { type Config, defaultsIn } from './config.js';
import { createLogger, untilStopped } from './process.js';

/** The time for a shutdown. Docker and systemd wait longer than this before they kill a process. */
const SHUTDOWN_MS = 8 * SECOND;

/** This many attempts outlast a database that starts along with the bot. After that, a supervisor should restart it. */
const DATABASE_ATTEMPTS = 4;

export interface ServeOptions {
  /** Lines for the log, about the settings. */
  readonly warnings?: readonly string[];
  /** Whether to take over another program's command of the same name. */
  readonly replacesCommand?: boolean;
}

export function apiOf(config: Config, token: string, onFailure?: (failure: Failure) => void): DiscordApi {
  const rest = new REST({ api: config.DISCORD_API_URL, retries: 1, timeout: 10 * SECOND }).setToken(token);
  return new DiscordApi(rest, { token: () => token, onFailure });
}

/** Runs the bot until a signal, or until Discord refuses the connection for good. */
export async function serve(
  registry: Registry,
  config: Config,
  token: string,
  options: ServeOptions = {},
): Promise<void> {
  const log = createLogger(config.LOG_LEVEL);
  for (const warning of options.warnings ?? []) log.warn(warning);
  const stopped = untilStopped();
  const locales = config.LOCALES_DIR ? (await import('./locales.js')).readLocales(config.LOCALES_DIR) : {};
  const database = await Promise.race([
    stopped,
    retrying(log, () => openDatabase(config.DATABASE_URL, log), DATABASE_ATTEMPTS),
  ]);
  if (!database) return;

  const metrics = config.METRICS_PORT === undefined ? undefined : new (await import('./metrics.js')).Metrics();
  const api = apiOf(config, token, (failure) => metrics?.countFailure(failure));
  let connection: DiscordConnection = { api, applicationId: '' };
  const wording = { command: config.COMMAND_NAME, locales };
  const app = createApp({
    ...{ registry, database, log, wording },
    defaults: defaultsIn(config),
    keepGamesDays: config.KEEP_GAMES_DAYS,
    connection: () => connection,
  });
  const router = new Router(app, (outcome, seconds) => metrics?.countOutcome(outcome, seconds));
  let transport: Transport | undefined;

  const run = async (): Promise<never> => {
    await logSize(app);
    const endpoint = { host: config.METRICS_HOST, port: config.METRICS_PORT ?? 0 };
    await metrics?.serve(
      endpoint,
      app,
      async () => Boolean(await transport?.isConnected()) && !(await api.findOutage()),
    );

    const application = await retrying(log, () => fetchApplication(api));
    connection = { api, applicationId: application.id, privacyPolicyUrl: application.privacyPolicyUrl };
    if (config.TRANSPORT === 'gateway') refuseEndpoint(application);
    await retrying(log, () => register(app, definitionsOf(registry, wording, application.installs), options));
    printInvitation(log, application);

    transport = await openTransport(app, router, config, application, token);
    app.scheduler.start();
    return transport.failure;
  };

  try {
    await Promise.race([stopped, run()]);
    log.info('Stopping.');
  } finally {
    await within(SHUTDOWN_MS, Promise.resolve(transport?.close()).then(app.close));
  }
}

async function logSize({ store: { games }, database, log }: App): Promise<void> {
  try {
    const [live, finished] = await Promise.all([games.countLive(), games.countFinished()]);
    log.info(`Database ${database.name} holds ${live} live and ${finished} finished games.`);
  } catch (error) {
    // Counting reads whole indexes, and so may be what finds a damaged page. That must not stop the start.
    if (!(error instanceof Damage)) throw error;
  }
}

export async function register(
  app: App,
  wanted: readonly Definition[],
  { replacesCommand }: ServeOptions = {},
): Promise<void> {
  const { languages, log } = app;
  const [taken] = replacesCommand ? [] : takenNames(wanted, await listCommands(app.connection()));
  if (taken) {
    throw new SetupError(
      `Another program has registered /${taken} for this application, so nothing was changed. To keep both, give this ` +
        'bot another name, such as COMMAND_NAME=ttt. To replace the other, start once with --replace-command ' +
        '(npm start -- --replace-command).',
    );
  }
  const { present, written, removed } = await registerCommands(app.connection(), wanted, {
    replacesOthers: replacesCommand,
  });
  for (const command of present.filter((found) => isOneOf(wanted, found)))
    languages.mentions.ids.set(command.name, command.id);
  if (written.length > 0) log.info(`Registered commands: ${written.join(', ')}.`);
  if (removed.length > 0) log.info(`Removed commands that have another name now: ${removed.join(', ')}.`);
}

async function openTransport(
  app: App,
  router: Router,
  config: Config,
  application: Application,
  token: string,
): Promise<Transport> {
  const { log } = app;
  if (config.TRANSPORT === 'gateway') {
    const { openGateway } = await import('../discord/transports/gateway.js');
    return openGateway(app, router, { token, shardCount: config.SHARD_COUNT, shardIds: config.SHARD_IDS });
  }
  const { openHttp, PATH } = await import('../discord/transports/http.js');
  const transport = await openHttp(app, router, application, { host: config.HOST, port: config.PORT });
  log.info(`Serving ${PATH} on ${config.HOST}, port ${config.PORT}.`);
  const field = `"Interactions Endpoint URL" at ${portalOf(application)}`;
  if (application.endpointUrl) log.info(`Discord posts to ${application.endpointUrl}, the ${field}.`);
  else log.warn(`Discord does not post here yet. Enter https://<your domain>${PATH} as the ${field}.`);
  return transport;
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

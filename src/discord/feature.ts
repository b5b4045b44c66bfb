// What a feature is written with. A feature is one subject of the bot, such as the daily puzzle: a `Feature` names its
// commands, buttons, jobs and tables, and `commands/index.ts` lists the features. The core names none of them.

import type { LiveGame } from '../games/game.js';
import type { NewGameOptions } from '../games/lifecycle.js';
import type { GameService } from '../games/service.js';
import type { Settings, Style } from '../games/settings.js';
import type { Languages } from '../language/languages.js';
import type { TextKey, Translator } from '../language/translator.js';
import type { Leaderboard, Standing } from '../records/leaderboards.js';
import type { Variant } from '../rules/variants.js';
import type { JobHandler } from '../scheduler/jobs.js';
import type { Database } from '../store/database.js';
import type { Table } from '../store/erasing.js';
import type { Guard, SqlStore, SqlTransaction } from '../store/store.js';
import type { Logger } from '../support/errors.js';
import type { Tasks } from '../support/tasks.js';
import { type Interaction, isManager, type OptionValue, type Person } from './interactions/interaction.js';
import type { MessageClient } from './messages/client.js';
import type { BoardRenderer } from './messages/renderer.js';
import { type CommandOption, type CommandOptions, readOptions, type ValuesOf } from './options.js';
import { type Reply, refusal } from './reply.js';
import type { DiscordConnection } from './rest/api.js';
import type { BoardAddition } from './screens/board.js';
import type { ButtonKind, Slots } from './screens/button.js';
import type { Lines } from './screens/parts.js';
import { LETTERS, type Theme, themeOf } from './screens/theme.js';

/** The running bot. A job works with this, and so does a handler. */
export interface App extends GameService<SqlTransaction> {
  readonly store: SqlStore;
  /** For the queries of a feature's own tables. */
  readonly database: Database;
  readonly messages: MessageClient;
  readonly renderer: BoardRenderer;
  readonly languages: Languages;
  readonly registry: Registry;
  readonly log: Logger;
  /** The answers in progress, and the work that follows them. */
  readonly tasks: Tasks;
  /** This is called only once a transport has reported a connection, or has brought an interaction. */
  readonly connection: () => DiscordConnection;
  /** Finishes the answers and jobs in progress, and then closes the database. */
  close(): Promise<void>;
}

/** What a handler works with. */
export interface Context extends App {
  readonly interaction: Interaction;
  /** Translates into the person's own language. */
  readonly t: Translator;
}

/** The context of a command or click by someone with Manage Server. */
export type ManagerContext = Context & { readonly guildId: string };

export type Handler = (context: Context) => Reply | Promise<Reply>;

export interface Feature {
  /** Subcommands of `/tictactoe`, and of `/tictactoe-admin`. */
  readonly commands?: readonly Subcommand[];
  readonly adminCommands?: readonly Subcommand[];
  readonly buttons?: readonly ButtonHandler[];
  /** Its lines among the help's ways to play. */
  readonly tips?: readonly TextKey[];
  /** Its options of the `settings` command, which it stores itself. */
  readonly settings?: readonly FeatureSetting[];
  /** Its kinds of leaderboard, by name. A name goes into buttons, so it must be one word that is not a variant. */
  readonly leaderboards?: Readonly<Record<string, LeaderboardKind>>;
  /** The handlers of the jobs that it stores. */
  readonly jobs?: readonly ((app: App) => JobHandler)[];
  /** Housekeeping that needs no stored job, because any later run does the same work. */
  readonly chores?: readonly { readonly everyMs: number; run(app: App): Promise<void> }[];
  /** The names of the events that it stores for the host. */
  readonly events?: readonly string[];
  readonly tables?: readonly Table[];
  /** Its buttons under a live board, and its line on it. The game's `style` is the one that the board is drawn in. */
  boardButtons?(t: Translator, game: LiveGame): BoardAddition | undefined;
  /** Keeps people from starting, accepting or joining anything in a server. */
  readonly guard?: Guard;
  /** Its lines below the values on the `settings` screen. */
  settingsLines?(context: ManagerContext): Promise<Lines>;
  /** The fields that it adds to the library's `stats`. A `guildId` of `null` means DMs. */
  stats?(app: App, guildId: string | null, userId: string): Promise<object>;
  /** Its line about a person in `/tictactoe stats`. Outside a server, mind whose stats they are. */
  statsLine?(context: Context, userId: string): Promise<string | undefined>;
  /** A manager ends all play in a channel. Resolves to a line for them, if the feature had anything running there. */
  endIn?(context: Context): Promise<string | undefined>;
  /** Takes a person out of what it runs and shows in a server that shuts them out, and puts them back. */
  removePerson?(app: App, guildId: string, userId: string): Promise<void>;
  restorePerson?(app: App, guildId: string, userId: string): Promise<void>;
  /** Takes a person out of all that it has running, before their games end and their rows are erased. */
  forgetPerson?(app: App, userId: string): Promise<void>;
  /** Ends all that it has running in a server, before the server's games end and its rows are erased. */
  forgetServer?(app: App, guildId: string): Promise<void>;
}

/** Everything that people can type or press. It feeds routing, registration and the help alike. */
export interface Registry {
  readonly features: readonly Feature[];
  /** The entry in the Apps menu of a person. */
  readonly menu: { readonly name: TextKey; run(context: Context, target: Person): Reply | Promise<Reply> };
  /** Starts a game from a host's own command. */
  readonly startGame: (context: Context, request: StartRequest) => Promise<Reply>;
}

/** The options of a new game as a person gave them, before the opponent has been checked. */
export interface StartRequest extends Omit<NewGameOptions, 'opponent' | 'rematch'> {
  readonly opponent?: Person;
  readonly open?: boolean;
  readonly style?: Style;
}

export interface FeatureSetting<Value = unknown> {
  readonly name: string;
  readonly option: CommandOption<Value>;
  /**
   * Stores a value, or without one resets the setting. Resolves to the reason if that is refused. It is called last,
   * once nothing else can refuse the command, so it never has to be undone.
   */
  change(context: ManagerContext, value: Value | undefined): Promise<string | undefined>;
  /** Its value on the settings screen. */
  show(context: ManagerContext): Promise<string>;
}

export interface Subcommand {
  readonly name: string;
  readonly description: TextKey;
  readonly isPrivate?: boolean;
  optionsFor(registry: Registry): CommandOptions;
  run(context: Context, given: Readonly<Record<string, OptionValue | undefined>>): Reply | Promise<Reply>;
}

interface Declaration<Declared extends CommandOptions, HandlerContext extends Context> {
  readonly name: string;
  readonly description: TextKey;
  /** A function is for options to which other features add. */
  readonly options?: Declared | ((registry: Registry) => Declared);
  /** The command's answer is private even when all goes well. */
  readonly isPrivate?: boolean;
  readonly run: (context: HandlerContext, values: ValuesOf<Declared>) => Reply | Promise<Reply>;
}

export function subcommand<Declared extends CommandOptions>(declaration: Declaration<Declared, Context>): Subcommand {
  const { options = {} as Declared } = declaration;
  const optionsFor = (registry: Registry): Declared => (typeof options === 'function' ? options(registry) : options);
  return {
    ...declaration,
    optionsFor,
    run(context, given) {
      const declared = optionsFor(context.registry);
      const values = readOptions(declared, given, context.languages);
      if (typeof values !== 'string') return declaration.run(context, values);
      const range = declared[values]?.range;
      return refusal(context.t(range ? 'refusal.outOfRange' : 'refusal.badOption', { option: values, ...range }));
    },
  };
}

export const adminSubcommand = <Declared extends CommandOptions>(
  declaration: Declaration<Declared, ManagerContext>,
): Subcommand => subcommand({ ...declaration, isPrivate: true, run: forManagers(declaration.run) });

/** A server can show a command to anyone, whatever we declared, so the permission is checked here too. */
export function forManagers<Rest extends unknown[]>(
  run: (context: ManagerContext, ...rest: Rest) => Reply | Promise<Reply>,
) {
  return (context: Context, ...rest: Rest): Reply | Promise<Reply> => {
    const { guildId } = context.interaction;
    if (guildId === null || !isManager(context.interaction)) return refusal(context.t('refusal.notManager'));
    return run({ ...context, guildId }, ...rest);
  };
}

export interface ButtonHandler {
  readonly kind: ButtonKind<unknown>;
  run(context: Context, slots: Slots): Reply | Promise<Reply>;
}

/** Gives a kind of button its handler, which gets the values that the button was drawn with. */
export const onClick = <Values>(
  kind: ButtonKind<Values>,
  run: (context: Context, values: NoInfer<Values>) => Reply | Promise<Reply>,
): ButtonHandler => ({
  kind,
  run(context, slots) {
    const values = kind.read(slots);
    return values ? run(context, values) : refusal(context.t('refusal.damagedButton'));
  },
});

type ListName =
  'commands' | 'adminCommands' | 'buttons' | 'tips' | 'settings' | 'jobs' | 'chores' | 'events' | 'tables';

/** One of the lists that features have, joined over all of them. */
export const allOf = <Name extends ListName>({ features }: Registry, name: Name): NonNullable<Feature[Name]> =>
  features.flatMap((feature): readonly unknown[] => feature[name] ?? []) as NonNullable<Feature[Name]>;

/** A choice for the `kind` of `/tictactoe leaderboard`. Paging, names and the caller's row are the same for all. */
export interface LeaderboardKind<Row extends Standing = Standing> {
  readonly label: TextKey;
  /** Why a server does not have this leaderboard, if it does not. */
  refusal?(settings: Settings): TextKey | undefined;
  open(app: App, guildId: string, variant: Variant): Leaderboard<Row> | Promise<Leaderboard<Row>>;
  texts(
    app: App,
    t: Translator,
    guildId: string,
    variant: Variant,
  ): LeaderboardTexts<Row> | Promise<LeaderboardTexts<Row>>;
  /** Tells someone who is listed without a rank what they lack. */
  advice?(app: App, t: Translator, guildId: string, variant: Variant, own: Row): Promise<string>;
  /** What the library's `leaderboard` tells of a row, besides the person and the rank. */
  figuresOf(row: Row, now: number): object;
}

/** The texts in which the kinds of leaderboard differ. */
export interface LeaderboardTexts<Row extends Standing> {
  readonly title: string;
  /** Takes the place of the rows while there are none. */
  readonly empty: string;
  /** A line about this leaderboard as a whole, above its rows. */
  readonly news?: string;
  /** Stands above the rows that have no rank. */
  readonly unranked?: string;
  /** Small print that explains the rows. */
  readonly notes: readonly string[];
  /** What follows the name in a row. */
  score(standing: Row): string;
  /** Says that the reader has no row. */
  unlisted(player: string): string;
}

/**
 * The theme of a private screen: the reader's own language and style. It has letters in place of the server's emoji, so
 * that Discord cannot refuse the screen because one of those was deleted.
 */
export async function readerTheme({ settings, store, interaction, t }: Context): Promise<Theme> {
  const server = await settings.recent(interaction.guildId);
  return { ...themeOf(t, server, await store.styles.get(interaction.userId)), emoji: LETTERS };
}

/** The language of a message that the whole channel reads. */
export const publicTranslator = ({ languages, interaction }: Context, { language }: Settings): Translator =>
  languages.translator(language ?? interaction.channelLocale);

import type { NewGameOptions } from '../../games/lifecycle.js';
import type { Style } from '../../games/settings.js';
import type { TextKey, Translator } from '../../language/translator.js';
import type { RecordStore } from '../../store/records.js';
import type { Interaction, OptionValue, Person } from '../interactions/interaction.js';
import { isManager } from '../interactions/permissions.js';
import type { Action, ButtonId } from '../screens/button-id.js';
import type { Feature, FeatureParts } from './feature.js';
import type { LeaderboardKind } from './leaderboard-kinds.js';
import { type CommandOptions, readOptions, type ValuesOf } from './options.js';
import { type Reply, refusal } from './reply.js';

/** What a handler works with. */
export interface Context extends FeatureParts {
  readonly interaction: Interaction;
  readonly records: RecordStore;
  /** Translates into the person's own language. */
  readonly t: Translator;
  readonly registry: Registry;
}

/** The context of a command or click by someone with Manage Server. */
export type ManagerContext = Context & { readonly guildId: string };

export type Handler = (context: Context) => Reply | Promise<Reply>;

interface Declaration<Declared extends CommandOptions, HandlerContext extends Context> {
  readonly name: string;
  readonly description: TextKey;
  readonly options?: Declared;
  /** The command's answer is private even when all goes well. */
  readonly isPrivate?: boolean;
  readonly run: (context: HandlerContext, values: ValuesOf<Declared>) => Reply | Promise<Reply>;
}

export interface Subcommand extends Omit<Declaration<CommandOptions, Context>, 'run'> {
  readonly run: (context: Context, given: Readonly<Record<string, OptionValue | undefined>>) => Reply | Promise<Reply>;
}

/** The options of a new game as a person gave them, before the opponent has been checked. */
export interface StartRequest extends Omit<NewGameOptions, 'opponent' | 'rematch'> {
  readonly opponent?: Person;
  readonly open?: boolean;
  readonly style?: Style;
}

export interface UserMenu {
  readonly name: TextKey;
  readonly run: (context: Context, target: Person) => Reply | Promise<Reply>;
}

export type ButtonHandler = (context: Context, id: ButtonId) => Reply | Promise<Reply>;

/**
 * Everything that people can type or press. It feeds routing, registration and the help alike. The bot's own is in
 * `commands/index.ts`, at the root of the project.
 */
export interface Registry {
  readonly play: readonly Subcommand[];
  readonly admin: readonly Subcommand[];
  readonly menu: UserMenu;
  /** Starts a game from a host's own command. */
  readonly startGame: (context: Context, request: StartRequest) => Promise<Reply>;
  /** The kinds of leaderboard, by name. */
  readonly leaderboards: Readonly<Record<string, LeaderboardKind>>;
  readonly features: readonly Feature[];
  readonly buttons: Readonly<Record<Action, ButtonHandler>>;
}

export const adminNameOf = (command: string): string => `${command}-admin`;

export function subcommand<Declared extends CommandOptions>(declaration: Declaration<Declared, Context>): Subcommand {
  const options = declaration.options ?? ({} as Declared);
  return {
    ...declaration,
    run(context, given) {
      const values = readOptions(options, given, context.languages);
      if (typeof values !== 'string') return declaration.run(context, values);
      const range = options[values]?.range;
      return refusal(context.t(range ? 'refusal.outOfRange' : 'refusal.badOption', { option: values, ...range }));
    },
  };
}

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

export const adminSubcommand = <Declared extends CommandOptions>(
  declaration: Declaration<Declared, ManagerContext>,
): Subcommand => subcommand({ ...declaration, isPrivate: true, run: forManagers(declaration.run) });

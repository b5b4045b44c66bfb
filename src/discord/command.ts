import type { Wish } from '../games/opening.js';
import type { Venue } from '../games/venue.js';
import type { Languages } from '../language/languages.js';
import type { TextKey, Translator } from '../language/translator.js';
import type { Action, ButtonId } from './button-id.js';
import { type Options, readOptions, type ValuesOf } from './options.js';
import { objection, type Reply } from './reply.js';
import { isManager, type OptionValue, type Person, type Request } from './request.js';

/** What a handler works with. */
export interface Call {
  readonly request: Request;
  readonly venue: Venue;
  /** Speaks the person's own language. */
  readonly t: Translator;
  readonly languages: Languages;
  readonly registry: Registry;
}

/** A call by someone with Manage Server. */
export type ManagerCall = Call & { readonly guildId: string };

export type Handler = (call: Call) => Reply | Promise<Reply>;

interface Declaration<Declared extends Options, Caller extends Call> {
  readonly name: string;
  readonly description: TextKey;
  readonly options?: Declared;
  /** Its answer is private even when all goes well. */
  readonly isPrivate?: boolean;
  readonly run: (call: Caller, values: ValuesOf<Declared>) => Reply | Promise<Reply>;
}

export interface Subcommand extends Omit<Declaration<Options, Call>, 'run'> {
  readonly run: (call: Call, given: Readonly<Record<string, OptionValue | undefined>>) => Reply | Promise<Reply>;
}

/** A wish for a game, before the opponent has been checked. */
export interface Challenge extends Omit<Wish, 'opponent' | 'rematch'> {
  readonly opponent?: Person;
  readonly open?: boolean;
}

export interface UserMenu {
  readonly name: TextKey;
  readonly run: (call: Call, target: Person) => Reply | Promise<Reply>;
}

export type ButtonHandler = (call: Call, id: ButtonId) => Reply | Promise<Reply>;

/** Everything that people can type or press. It feeds routing, registration and the help alike. */
export interface Registry {
  readonly play: readonly Subcommand[];
  readonly admin: readonly Subcommand[];
  readonly menu: UserMenu;
  /** Starts a game from a host's own command. */
  readonly challenge: (call: Call, challenge: Challenge) => Promise<Reply>;
  readonly buttons: Readonly<Record<Action, ButtonHandler>>;
}

export const adminNameOf = (command: string): string => `${command}-admin`;

export function subcommand<Declared extends Options>(declaration: Declaration<Declared, Call>): Subcommand {
  const options = declaration.options ?? ({} as Declared);
  return {
    ...declaration,
    run(call, given) {
      const values = readOptions(options, given, call.languages);
      if (typeof values !== 'string') return declaration.run(call, values);
      const range = options[values]?.range;
      return objection(call.t(range ? 'refusal.outOfRange' : 'refusal.badOption', { option: values, ...range }));
    },
  };
}

/** A server can show a command to anyone, whatever we declared, so the permission is checked here too. */
export function forManagers<Rest extends unknown[]>(run: (call: ManagerCall, ...rest: Rest) => Reply | Promise<Reply>) {
  return (call: Call, ...rest: Rest): Reply | Promise<Reply> => {
    const { guildId } = call.request;
    if (guildId === null || !isManager(call.request)) return objection(call.t('refusal.notManager'));
    return run({ ...call, guildId }, ...rest);
  };
}

export const adminSubcommand = <Declared extends Options>(
  declaration: Declaration<Declared, ManagerCall>,
): Subcommand => subcommand({ ...declaration, isPrivate: true, run: forManagers(declaration.run) });

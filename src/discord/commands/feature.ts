import type { GameService } from '../../games/service.js';
import type { Languages } from '../../language/languages.js';
import type { JobHandler } from '../../scheduler/jobs.js';
import type { Queryable } from '../../store/database.js';
import type { MessageClient } from '../messages/client.js';

/** What a command's handler or a feature's job works with, whether or not there is an interaction. */
export interface FeatureParts {
  readonly service: GameService;
  /** For the queries of a feature's own tables. */
  readonly database: Queryable;
  readonly messages: MessageClient;
  readonly languages: Languages;
}

/** Something in a folder of its own that the core does not know. `commands/index.ts` lists the features. */
export interface Feature {
  /** The handlers of the jobs that the feature stores. */
  readonly jobs?: (parts: FeatureParts) => JobHandler[];
  /** The fields that the feature adds to the library's `stats`. A `guildId` of `null` means DMs. */
  readonly stats?: (parts: FeatureParts, guildId: string | null, userId: string) => Promise<object>;
}

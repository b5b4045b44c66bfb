// Tournaments. The core knows nothing of this folder: commands/ plugs it in.
//
//   tournament.ts, lifecycle.ts, standings.ts, swiss/    the data, and the pure steps that change it
//   change.ts, store.ts                                  a step and all its consequences, as one transaction
//   open.ts, buttons.ts                                  what people do by command and button
//   jobs.ts, steps.ts, games.ts, messages.ts             what the bot does by itself
import type { Feature } from '../discord/commands/feature.js';
import { resultHandler } from './games.js';
import { editHandler, noticeHandler } from './messages.js';
import { stepHandler } from './steps.js';
import { countTitles } from './store.js';

export const tournaments: Feature = {
  jobs: (parts) => [stepHandler(parts), resultHandler(parts), editHandler(parts), noticeHandler(parts)],
  stats: async ({ database }, guildId, userId) => ({
    titles: guildId === null ? 0 : await countTitles(database, guildId, userId),
  }),
};

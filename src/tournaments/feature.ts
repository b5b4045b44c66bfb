// Tournaments. The core knows nothing of this folder: commands/ plugs it in.
//
//   tournament.ts, lifecycle.ts, standings.ts, swiss/    the data, and the pure steps that change it
//   change.ts, store.ts, event.ts                        a step and all its consequences, as one transaction
//   open.ts, buttons.ts, interventions.ts                what people do by command and button
//   jobs.ts, work.ts, games.ts, edits.ts, notices.ts     what the bot does by itself
//   screens/                                             what people see
import type { Feature } from '../discord/commands/feature.js';
import { editHandler } from './edits.js';
import { resultHandler } from './games.js';
import { noticeHandler } from './notices.js';
import { countTitles } from './store.js';
import { workHandler } from './work.js';

export const tournaments: Feature = {
  jobs: (parts) => [workHandler(parts), resultHandler(parts), editHandler(parts), noticeHandler(parts)],
  stats: async ({ database }, guildId, userId) => ({
    titles: guildId === null ? 0 : await countTitles(database, guildId, userId),
  }),
};

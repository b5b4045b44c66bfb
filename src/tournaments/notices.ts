// The job that tells players of a bye, a drop-out or the ending, in a message that pings them.
import type { FeatureParts } from '../discord/commands/feature.js';
import type { JobHandler, JobResult } from '../scheduler/jobs.js';
import { JOBS, type NoticePayload } from './jobs.js';
import { noticeOf } from './screens/notices.js';
import { publicTheme } from './screens/theme.js';
import { readTournament } from './store.js';

/** The ending goes to the channel, and all else to where the boards are. Each falls back on the other place. */
export const noticeHandler = (parts: FeatureParts): JobHandler<NoticePayload> => ({
  kind: JOBS.notice,
  async run({ id, payload: { tournamentId, notice } }): Promise<JobResult> {
    const tournament = await readTournament(parts.database, tournamentId);
    if (!tournament || (tournament.state === 'ended' && notice.kind !== 'end')) return 'done';
    // The first round is paired a moment before its thread is opened.
    if (tournament.boardChannelId === null && notice.kind !== 'end') return 'retry';

    const content = noticeOf(await publicTheme(parts, tournament), tournament, notice);
    const places = [...new Set([tournament.channelId, tournament.boardChannelId ?? tournament.channelId])];
    for (const channelId of notice.kind === 'end' ? places : places.reverse()) {
      const posted = await parts.messages.post({ ...content, channelId, key: `tournament ${id}` });
      if (posted !== 'impossible') return posted === 'retry' ? 'retry' : 'done';
    }
    return 'done';
  },
});

// Some events must reach the host even across a crash. Such an event is a job, stored in the same transaction as the
// write that it tells of, and `library/announcer.ts` runs the job by calling the host's listeners.
import type { Job } from '../scheduler/jobs.js';
import type { Host } from './host.js';

export interface StoredEvent {
  /** The name that the host gives to `on`. */
  readonly name: string;
  /** Tells this event from the others of its name. */
  readonly id: string;
  /** The listeners are called in the process that has this server's shard. */
  readonly guildId: string | null;
  readonly at: number;
  /** Anything that JSON can hold. */
  readonly payload: unknown;
}

export const eventJobKind = (name: string): string => `event:${name}`;

export function eventJob({ name, id, guildId, at, payload }: StoredEvent): Job {
  return { kind: eventJobKind(name), id, guildId, dueAt: at, payload };
}

/**
 * The event's job, or none if the host does not listen for it. Add the jobs in the transaction of your own write, and
 * pass each to `scheduler.notify` once that is committed.
 */
export const eventJobs = (host: Host, event: StoredEvent): Job[] =>
  host.listensTo(event.name) ? [eventJob(event)] : [];

import { seededRandom } from '../random.js';
import { type Job, type JobKind, type JobResults, runJob } from './jobs.js';

export default function work({ job, seed }: { job: Job; seed: number }): JobResults[JobKind] {
  return runJob(job, seededRandom(seed));
}

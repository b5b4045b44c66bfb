import { seededRandom } from '../random.js';
import { type Answers, answer, type Job, type Question } from './jobs.js';

export default function work({ job, seed }: { job: Job; seed: number }): Answers[Question] {
  return answer(job, seededRandom(seed));
}

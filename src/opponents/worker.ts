// What a worker thread can be asked to compute. The pool also runs the quick requests through this file, on its own thread.

import type { Position } from '../rules/position.js';
import { analyse, hintFor } from './analysis.js';
import { chooseMove } from './choose.js';
import type { Level } from './levels.js';
import { type Random, seededRandom } from './random.js';
import { type ReviewStep, takeReviewStep } from './review.js';
import type { Budget } from './ultimate/search.js';

/** A request is plain data, so that it can be sent to another thread. */
export type EngineRequest = { readonly position: Position; readonly limit?: Budget } & (
  | { readonly kind: 'move'; readonly level: Level }
  | { readonly kind: 'hint' | 'analysis' }
  | ({ readonly kind: 'reviewStep' } & ReviewStep)
);

export function computeRequest(request: EngineRequest, random: Random): unknown {
  const { position, limit } = request;
  switch (request.kind) {
    case 'move':
      return chooseMove(position, request.level, random, limit);
    case 'hint':
      return hintFor(position, random, limit);
    case 'analysis':
      return analyse(position);
    case 'reviewStep':
      return takeReviewStep(request);
  }
}

/** The entry point of a worker thread. */
export default ({ request, seed }: { request: EngineRequest; seed: number }): unknown =>
  computeRequest(request, seededRandom(seed));

// These measure the build, which is what people run: tsx adds work to every closure that the source creates.
import { league } from './opponents/league.js';
import { classicMove, fiveByFiveMoves, ultimatePlayouts } from './opponents/speed.js';

export async function opponents(): Promise<void> {
  classicMove();
  fiveByFiveMoves();
  ultimatePlayouts();
  league();
}

import { execFileSync } from 'node:child_process';

/** Tests run the built program, so the build must be of today's source. */
export function setup() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}

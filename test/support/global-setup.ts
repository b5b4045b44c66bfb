import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { hasPostgres, initCluster } from './postgres.js';

/** Runs once, before all test files. Returns the clean-up. */
export async function setup() {
  // Tests of real processes run the built program, so the build must be of today's source.
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
  if (!hasPostgres) return undefined;
  // Copying a cluster is several times quicker than `initdb`, so `startPostgres` copies this one.
  const template = await initCluster();
  process.env.POSTGRES_TEMPLATE = template;
  return () => rmSync(template, { recursive: true, force: true });
}

import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These files wait on real processes or timeouts. One that started last would leave the other workers idle. */
const SLOW = /outages|pgbouncer|[/\\](library|program|reliability)[/\\]/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => Number(!SLOW.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These need the network, and have a config of their own.
    exclude: ['test/package/**'],
    globalSetup: ['test/support/global-setup.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Many tests wait for another process, so there are more workers than cores.
    maxWorkers: Math.min(2 * availableParallelism() + 1, 8),
    // Most code in a test runs too briefly to repay inlining, and most objects die young.
    execArgv: ['--no-turbo-inlining', '--min-semi-space-size=32', '--max-semi-space-size=32'],
    // A worker loads each module, and builds each solver, once for all its files. So `vi.mock` would leak between files.
    isolate: false,
    sequence: { sequencer: SlowFirst },
    // Generous, because these limits only catch hangs: no test measures speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});

import { availableParallelism } from 'node:os';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { defineConfig, type Plugin } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These files wait on real processes or timeouts. One that started last would leave the other workers idle. */
const SLOW = /outages|pgbouncer|[/\\](library|program|reliability)[/\\]/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => Number(!SLOW.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

const ROOT = new URL('.', import.meta.url).href;

/** Tests spy on the exports of `src/program`, which is possible only in a module that Vitest has transformed. */
const isTakenFromBuild = (path: string): boolean => /^(commands|src)\/(?!program\/)/.test(path);

/**
 * Gives a test the built module when it imports a source file as `.js`, and Node.js loads that by itself. Vitest would
 * turn every imported name into a getter, which slows the solvers, and each worker thread would start a TypeScript
 * loader. A test that must spy on an export imports the `.ts` file, and gets the source of all that it imports too.
 */
const useBuild: Plugin = {
  name: 'use-build',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!importer || !/^\..*\.js$/.test(source)) return undefined;
    const base = pathToFileURL(importer);
    const [from, path] = [base, new URL(source, base)].map(({ href }) => href.replace(ROOT, ''));
    if (isTakenFromBuild(from) || !isTakenFromBuild(path)) return undefined;
    return this.resolve(fileURLToPath(`${ROOT}dist/${path}`));
  },
};

export default defineConfig({
  plugins: [useBuild],
  test: {
    include: ['test/**/*.test.ts'],
    // These need the network, and have a config of their own.
    exclude: ['test/package/**'],
    globalSetup: ['test/support/global-setup.ts'],
    setupFiles: ['test/support/setup.ts'],
    server: { deps: { external: [/\/dist\/(commands|src)\//] } },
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

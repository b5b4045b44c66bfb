// Apart from `npm test`, because installing needs the npm registry. Run it with: npm run test:package
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/package/*.test.ts'],
    globalSetup: ['test/package/pack.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Only to catch hangs: a first install on a slow line takes minutes.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});

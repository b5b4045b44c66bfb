import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These need the network, and have a config of their own.
    exclude: ['test/package/**'],
    globalSetup: ['test/support/build.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Generous, because these limits only catch hangs: no test measures speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});

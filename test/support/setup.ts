import fc from 'fast-check';
import { afterAll, vi } from 'vitest';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });

// A test that forgets to name its fake Discord meets a closed port on loopback, never the real one.
process.env.DISCORD_API_URL = 'http://127.0.0.1:9/api';

// Test files share a process, so each must leave its globals as it found them.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
});

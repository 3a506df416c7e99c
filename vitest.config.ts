import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/build.ts'],
    setupFiles: ['test/support/loopback-only.cjs', 'test/support/clean-environment.ts'],
    // Generous, because many tests start the CLI and no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

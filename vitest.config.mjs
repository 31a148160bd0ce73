import { defineConfig } from 'vitest/config';

export default defineConfig({
  // By default one core is left idle, which on two doubles the time.
  test: { include: ['test/**/*.test.{ts,mjs}'], maxWorkers: '100%', testTimeout: 120_000, hookTimeout: 120_000 },
});

import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // Keeps out the personal settings of whoever runs the tests.
    env: { XDG_CONFIG_HOME: join(import.meta.dirname, '.sessionbook', 'no-settings') },
    globalSetup: 'test/compile.ts',
    // Generous, because these only end a hang: no test measures speed.
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});

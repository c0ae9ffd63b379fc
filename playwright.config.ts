import { defineConfig } from '@playwright/test';
import { BROWSER } from './scripts/browser.mjs';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  // These catch a hang. They time nothing, so they leave room for a busy machine.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  // Each test has its own server and folders.
  workers: '100%',
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    screenshot: 'only-on-failure',
    // With hinting the shell rounds each letter's width, and so wraps text sooner than the browser does.
    launchOptions: { executablePath: BROWSER, args: ['--font-render-hinting=none'] },
  },
});

import { defineConfig } from "@playwright/test";
import which from "which";

const MINUTE = 60_000;

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "page", testMatch: "*.test.js" },
    { name: "picture", testMatch: "picture.js" },
  ],
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Every wait is for a condition, so these cost nothing unless something is wrong.
  timeout: 10 * MINUTE,
  expect: { timeout: MINUTE / 2 },
  use: {
    actionTimeout: MINUTE,
    viewport: { width: 1200, height: 760 },
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: which.sync("chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  webServer: {
    command: "cargo run --quiet --locked -- --port 0",
    // The group becomes the variable that Playwright takes its base address from.
    wait: { stdout: /is at (?<playwright_test_base_url>\S+)/ },
    timeout: 20 * MINUTE,
  },
});

import { defineConfig } from "@playwright/test";
import { key, keyedPort, port } from "./tests/service";

const serve = "exec generated/server -log-level error -drain-delay 0";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    locale: "en-GB",
    actionTimeout: 30_000,
    launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" },
  },
  webServer: [
    { command: `${serve} -addr 127.0.0.1:${port}`, port },
    { command: `${serve} -addr 127.0.0.1:${keyedPort}`, port: keyedPort, env: { REACHMIX_API_KEYS: key } },
  ],
});

import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const common = {
  // No test depends on speed, so these limits only stop one that hangs.
  testTimeout: 180_000,
  hookTimeout: 180_000,
  expect: { poll: { timeout: 30_000 } },
  chaiConfig: { truncateThreshold: 600 },
  // The files that run in one process share its modules, and so one Worker and one browser.
  isolate: false,
};

export default defineConfig({
  test: {
    // Vitest would leave one core idle.
    maxWorkers: availableParallelism(),
    projects: [
      {
        test: {
          ...common,
          name: "unit",
          globalSetup: "test/support/setup.ts",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser", "test/package"],
        },
      },
      {
        test: {
          ...common,
          name: "browser",
          globalSetup: ["test/support/setup.ts", "test/support/site.ts"],
          include: ["test/browser/**/*.test.ts"],
        },
      },
      {
        test: {
          ...common,
          name: "package",
          include: ["test/package/**/*.test.ts"],
          // It installs from the registry, several times over.
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});

import { defineConfig } from "vitest/config";

// No test depends on speed, so these limits only stop one that hangs.
const patient = {
  testTimeout: 180_000,
  hookTimeout: 180_000,
  expect: { poll: { timeout: 30_000 } },
  chaiConfig: { truncateThreshold: 600 },
};
// The package trial installs from the registry, several times over.
const trial = { ...patient, testTimeout: 600_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...patient,
          name: "unit",
          globalSetup: "test/support/build.ts",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser", "test/package"],
          // The files that run in one process share its modules, and so one Worker.
          isolate: false,
        },
      },
      {
        test: {
          ...patient,
          name: "browser",
          globalSetup: ["test/support/build.ts", "test/support/site.ts"],
          include: ["test/browser/**/*.test.ts"],
        },
      },
      { test: { ...trial, name: "package", include: ["test/package/**/*.test.ts"] } },
    ],
  },
});

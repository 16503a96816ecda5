import { defineConfig } from "vitest/config";

const shared = {
  globalSetup: "test/support/build.ts",
  testTimeout: 60_000,
  hookTimeout: 60_000,
  chaiConfig: { truncateThreshold: 600 },
};
// The package trial installs from the registry, several times over.
const trial = { testTimeout: 600_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...shared,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser", "test/package"],
          isolate: false,
        },
      },
      {
        test: {
          ...shared,
          globalSetup: [shared.globalSetup, "test/support/site.ts"],
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
        },
      },
      { test: { ...trial, name: "package", include: ["test/package/**/*.test.ts"] } },
    ],
  },
});

import { expect, test } from "vitest";
import { unstable_readConfig } from "wrangler";

const config = unstable_readConfig({ config: "wrangler.toml" });

test("The workers.dev address stays on when a custom domain is added.", () => {
  expect(config.workers_dev).toBe(true);
});

test("Errors are logged, and the addresses of ordinary requests are not.", () => {
  expect(config.observability).toEqual({ enabled: true, logs: { invocation_logs: false } });
});

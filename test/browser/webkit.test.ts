import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { onPath, soon } from "../support/browser.ts";
import { newCampaign } from "../support/campaign.ts";
import { startServe } from "../support/serve.ts";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  listener.close();
  return port;
}

// Playwright can't drive WebKitGTK, so this speaks the few WebDriver commands that it needs.
describe.runIf(onPath("WebKitWebDriver") && onPath("xvfb-run"))("In WebKit", () => {
  const running = {};

  async function command(method, path, body = undefined) {
    const { value } = await (await fetch(running.url + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  const find = async (xpath) => Object.values(await command("POST", "/element", { using: "xpath", value: xpath }))[0];
  async function click(xpath) {
    const element = await command("POST", "/element", { using: "xpath", value: xpath });
    // The driver would scroll it only as far as the tabs that cover the foot of the page.
    const script = "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })";
    await command("POST", "/execute/sync", { script, args: [element] });
    await command("POST", `/element/${Object.values(element)[0]}/click`, {});
  }
  const textOf = (xpath) => soon(async () => command("GET", `/element/${await find(xpath)}/property/textContent`));
  const go = (path) => command("POST", "/url", { url: running.server.origin + path });

  beforeAll(async () => {
    running.server = await startServe({ env: { RATE_LIMIT: "off" } });
    const port = await freePort();
    running.driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
      detached: true,
      stdio: "ignore",
    });
    running.url = `http://127.0.0.1:${port}`;
    await vi.waitFor(() => command("GET", "/status"), { timeout: 20_000 });
    const { sessionId } = await command("POST", "/session", {
      capabilities: { alwaysMatch: { timeouts: { implicit: 10_000 } } },
    });
    running.url += `/session/${sessionId}`;
    await command("POST", "/window/rect", { width: 420, height: 1000 });
  });

  afterAll(async () => {
    // The driver leads a process group, which also holds the display and the browser.
    process.kill(-running.driver.pid);
    await running.server.stop();
  });

  test("a carouse shows its odds and rolls.", async () => {
    await go("/");
    await textOf("//*[@aria-label='Odds']").toContain("XP");
    await click("//button[.='Roll']");
    await textOf("//article").toContain("Mira and Torvald carouse");
  });

  test("the map is painted, and a journey is drawn on it.", async () => {
    await go("/#/travel");
    await click("//button[.='Edit the map']");
    await click("//label[.='Land']");
    await click("//label[.='Desert']");
    // The driver's own click can't find the middle of an SVG group.
    const origin = await command("POST", "/element", { using: "css selector", value: "[role=application]" });
    const press = [
      { type: "pointerMove", origin, x: 0, y: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await command("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions: press }] });
    await textOf("//*[contains(@class, 'hex-desert')]").toContain("desert");
    await click("//button[.='Done']");
    await click("//button[.='Set out']");
    await textOf("//article").toContain("Day 1");
  });

  test("the board follows a campaign, and approves a request.", async () => {
    const { id, gm, join } = await newCampaign(running.server);
    await go(`/#/campaign/${id}/key/${gm.key}`);
    await textOf("//*[contains(@class, 'line')][@role='status']").toBe("Live");
    await (await join("Ann")).post("/characters", { character: { name: "Ilse", coins: { gp: 7 } } });
    await click("//a[.='1 waiting']");
    await click("//button[.='Approve']");
    await soon(async () => (await gm.get()).pending).toEqual([]);
    await click("//a[.='Table']");
    await textOf("//ul[contains(@class, 'roster')]//a").toContain("7 gp");
  });
});

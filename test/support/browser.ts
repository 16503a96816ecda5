import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, inject } from "vitest";
import { clientOf } from "./client.ts";
import { startServe } from "./serve.ts";

export const PHONE = { width: 390, height: 720 };
export const DESKTOP = { width: 1200, height: 860 };

/** How long a step may take on a slow machine. Lower it to see failures sooner. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 20_000);

// Chromium logs every answer that is not a success, though a refusal is the API working.
const REFUSAL = /the server responded with a status of 4\d\d/;

/** The path of a program, if it is installed. */
export function onPath(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

// The headless shell is Chromium without its windows and menus. It opens a page with a third of the CPU.
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? CHROMIUMS.map(onPath).find(Boolean);
  if (!executablePath) throw new Error("These tests need Chromium: put it on PATH, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

function siteOf(server, browser) {
  const errors = [];

  /**
   * Opens a path in a browser profile of its own, at phone size unless told. `page.context().newPage()` is a second tab.
   * `allow` matches console errors that the test causes on purpose, and `refusals: true` allows those of 4xx answers.
   * `before` is a function to run in the page ahead of its own code.
   */
  async function open(path = "/", { refusals = false, allow = undefined, before = undefined, ...options } = {}) {
    const context = await browser.newContext({
      baseURL: server.origin,
      viewport: PHONE,
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (event) => errors.push(String(event.error())));
    context.on("console", (message) => {
      const text = message.text();
      const expected = (refusals && REFUSAL.test(text)) || allow?.test(text);
      if (message.type() === "error" && !expected) errors.push(`${text} (${message.location().url})`);
    });
    const page = await context.newPage();
    if (before) await context.addInitScript(before);
    await page.goto(path);
    return page;
  }

  return { server, errors, open, closePages: () => Promise.all(browser.contexts().map((context) => context.close())) };
}

/** A server and a Chromium of their own, for the benchmarks. */
export async function startBrowser() {
  const [server, browser] = await Promise.all([startServe({ env: { RATE_LIMIT: "off" } }), launchChromium()]);
  return { ...siteOf(server, browser), stop: () => browser.close().finally(server.stop) };
}

/** All the files in this process share one Chromium, which ends when the process does. */
let sharedBrowser: ReturnType<typeof launchChromium> | undefined;

/**
 * Opens pages for the tests of a file. They use the shared server, unless `serveOptions` ask for one of their own.
 * A console error fails the test that it happens in.
 */
export function useBrowser(serveOptions) {
  const site = {};
  beforeAll(async () => {
    sharedBrowser ??= launchChromium();
    const server = serveOptions ? await startServe(serveOptions) : clientOf(inject("origin"));
    Object.assign(site, siteOf(server, await sharedBrowser));
  });
  afterEach(async () => {
    await site.closePages();
    expect(site.errors.splice(0)).toEqual([]);
  });
  if (serveOptions) afterAll(() => site.server.stop());
  return site;
}

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

async function seriousFindings(page, options) {
  const settings = { resultTypes: ["violations"], preload: false, reporter: "no-passes", ...options };
  const { violations } = await page.evaluate(`axe.run(${JSON.stringify(settings)})`);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** Fails on a serious or critical axe finding, in light or dark colours, and on sideways scroll. */
export async function expectSound(page, { dark = true } = {}) {
  // Evaluated, as the content security policy admits no added script.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  if (dark) {
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await seriousFindings(page, { runOnly: ["color-contrast", "link-in-text-block"] }), "dark").toEqual([]);
    await page.emulateMedia({ colorScheme: "light" });
  }
  expect(await seriousFindings(page), "light").toEqual([]);
  const overflow = await page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
  expect(overflow, "sideways scroll").toBeLessThanOrEqual(0);
}

/** The gzipped size of each script that the page has loaded. */
export async function scriptSizes(page) {
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = urls.filter((url) => url.endsWith(".js"));
  return Promise.all(scripts.map(async (url) => gzipSync(await (await page.request.get(url)).body()).length));
}

/** Waits for a value, for as long as a slow machine may need: `await soon(() => rows.count()).toBe(2)`. */
export function soon(ask) {
  return expect.poll(ask, { timeout: PATIENCE_MS });
}

/** Waits for a locator's text: `await textOf(card).toContain("…")`. */
export function textOf(locator) {
  return soon(() => locator.textContent());
}

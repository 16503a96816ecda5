import { startBrowser } from "../test/support/browser.ts";
import { median, report } from "./measure.ts";

const RUNS = 7;
const SLOW_PHONE = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };

/** Runs in the page, and records when the Roll button first appears. */
function watchForRollButton(): void {
  new MutationObserver((_, observer) => {
    if (!document.querySelector("button.go")) return;
    performance.mark("ready");
    observer.disconnect();
  }).observe(document, { childList: true, subtree: true });
}

/** A visit with an empty cache, through the server that `npm start` runs. Needs Chromium. */
export async function firstVisit(): Promise<void> {
  const site = await startBrowser();
  const visits: { ready: number; loaded: number; kilobytes: number; requests: number }[] = [];
  try {
    for (let run = 0; run < RUNS; run++) {
      const page = await site.open("about:blank", { before: watchForRollButton });
      const devtools = await page.context().newCDPSession(page);
      const sizes: number[] = [];
      devtools.on("Network.loadingFinished", ({ encodedDataLength }) => sizes.push(encodedDataLength));
      await devtools.send("Network.enable");
      await devtools.send("Network.emulateNetworkConditions", SLOW_PHONE);
      await page.goto("/", { waitUntil: "networkidle" });
      const times = await page.evaluate(() => ({
        ready: performance.getEntriesByName("ready")[0].startTime,
        loaded: Math.max(...performance.getEntriesByType("resource").map((file) => file.startTime + file.duration)),
      }));
      visits.push({ ...times, kilobytes: sizes.reduce((sum, size) => sum + size) / 1000, requests: sizes.length });
      await site.closePages();
    }
  } finally {
    await site.stop();
  }
  report(
    "A first visit at 1.6 Mbit/s with 150 ms of latency",
    ["What", "Median"],
    [
      ["Ready to roll, ms", median(visits.map(({ ready }) => ready))],
      ["The odds and the typeface have arrived too, ms", median(visits.map(({ loaded }) => loaded))],
      ["Transferred in all, KB", median(visits.map(({ kilobytes }) => kilobytes))],
      ["Requests", median(visits.map(({ requests }) => requests))],
    ],
  );
}

import { expect, it } from "vitest";
import { actingAs, copyOf, importCampaign, newCampaign, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const HOST_SECRET = "a-secret-that-only-the-host-knows";
const worker = useWorker({ bindings: { RATE_LIMIT: "off", HOST_SECRET } });

it("Only the host can issue a new GM key, and the log says so.", async () => {
  const { id, gm, join, invitee } = await newCampaign(worker);
  const sam = await join("Sam");
  for (const other of [gm, sam, invitee])
    expect((await other.call("POST", "/recover", {})).status).toBeGreaterThanOrEqual(401);
  const { key } = await actingAs(worker, id, HOST_SECRET).post("/recover");
  expect((await actingAs(worker, id, key).log())[0].summary).toBe("Whoever hosts this server issues a new key to GM.");
  expect(await verdict(gm.call("GET", ""))).toBe("401 wrong-key");
  expect(await verdict(actingAs(worker, id, HOST_SECRET).call("GET", "/export"))).toBe("401 wrong-key");
});

it("A co-GM who imports their export is signed in as themselves.", async () => {
  const { id, gm } = await newCampaign(worker);
  const { key } = await gm.post("/members", { name: "Noor", role: "gm" });
  const imported = await copyOf(worker, actingAs(worker, id, key));
  expect((await imported.gm.get()).you.name).toBe("Noor");
});

it("An import of 20 MB that is not all ASCII is taken.", async () => {
  const { gm } = await newCampaign(worker);
  await gm.post("/roll", { notation: "1d6", note: `→ ${"x".repeat(19_000)}` });
  const file = await gm.get("/export");
  const [{ entry }] = file.entries;
  const entries = Array.from({ length: 1_050 }, (_, at) => ({ entry: { ...entry, id: at + 1, order: at + 1 } }));
  const imported = await importCampaign(worker, {
    ...file,
    entries,
    counts: { ...file.counts, entries: entries.length },
  });
  expect((await imported.gm.get()).head).toBe(1_050);
});

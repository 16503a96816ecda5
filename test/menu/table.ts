import { findRuleset } from "../../src/rules/index.ts";
import { newTable } from "../support/campaign.ts";

const PRICES = "Item,Cost\nRope,1 gp\nLantern,5 gp\nChain shirt,50 gp\nArrows (20),1 gp\nWarship,25000 gp";
const MAP = {
  columns: 6,
  rows: 6,
  hexes: {
    "0101": { label: "Fallow" },
    "0104": { label: "Black Keep" },
    "0505": { label: "Hidden Barrow", notes: "A wight." },
  },
};

/** A table in Fallow: the rule set's sample party, played by Sam, Kit and the GM, with a price list and every pack. */
export async function seatedTable(worker, id) {
  const { sample, packs = [], townLevel } = findRuleset(id);
  const table = await newTable(worker, {
    ruleset: id,
    players: { Sam: sample[0], Kit: sample[1] },
    others: [{ name: "Pell", coins: { gp: 3 }, items: [{ name: "Old boot" }] }],
  });
  const { gm } = table;
  for (const { houseRules } of packs) await gm.set({ houseRules });
  await gm.set({ houseRules: { counters: [{ name: "Renown" }] } });
  await gm.set({ prices: PRICES, ...(id === "shadowdark" && { map: MAP }) });
  await gm.post("/place", { place: { town: "Fallow", ...(townLevel && { townLevel: 3 }) } });
  if (id === "shadowdark") await gm.post("/map/reveal", { hexes: ["0101", "0104"] });
  return table;
}

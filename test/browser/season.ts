import { newCampaign } from "../support/campaign.ts";

const hero = (name, level, gp, current, max, more = {}) => ({
  name,
  level,
  coins: { gp },
  hp: { current, max },
  rations: 6,
  ...more,
});

/** A campaign with two parties, eight characters and three months of log. Ann plays Mira, and Bo plays Torvald. */
export async function season(server) {
  const campaign = await newCampaign(server, "shadowdark", { name: "The Weir Marches" });
  const { gm } = campaign;
  const ann = await campaign.join("Ann", hero("Mira", 3, 220, 14, 14, { items: [{ name: "Rope", cost: 1 }] }));
  const bo = await campaign.join("Bo", hero("Torvald", 2, 31, 3, 11, { conditions: ["poisoned"] }));
  const others = [
    hero("Oda", 2, 48, 9, 9),
    hero("Garrick", 3, 105, 17, 21),
    hero("Wren", 1, 4, 5, 5),
    hero("Pell", 1, 12, 4, 6),
    hero("Ilse", 2, 60, 8, 8),
    hero("Brim", 1, 9, 7, 7),
  ];
  for (const sheet of others) await campaign.add(gm, sheet);
  await gm.post("/parties", { name: "Wolves", characters: ["Mira", "Torvald", "Oda", "Garrick"] });
  await gm.post("/parties", { name: "Ravens", characters: ["Wren", "Pell", "Ilse", "Brim"] });
  const months = ["Frost", "Rain", "Mist", "Thaw"].map((name) => ({ name, days: 30 }));
  await gm.set({ calendar: { months } });
  await gm.post("/place", { characters: ["Wolves"], place: { town: "Fallow" } });
  await gm.post("/place", { characters: ["Ravens"], place: { town: "Black Keep" } });
  for (let month = 0; month < 3; month++) {
    for (const party of ["Ravens", "Wolves"]) {
      await gm.post("/sessions", {
        characters: [party],
        xp: 2,
        downtime: party === "Wolves" ? { days: 30 } : undefined,
      });
    }
  }
  return { campaign, gm, ann, bo };
}

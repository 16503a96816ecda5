import { expect, it } from "vitest";
import { newTable } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const MIRA = {
  name: "Mira",
  xp: 12,
  coins: { gp: 20 },
  hp: { current: 8, max: 8 },
  items: [
    { name: "Silver idol", cost: "80 gp", kind: "treasure" },
    { name: "Potion", quantity: 2 },
  ],
  contacts: [{ name: "Bram", attitude: "friend" }],
};
const table = () => newTable(worker, { players: { Sam: MIRA } });

it("A player's loss never waits, and a gain does, keeping whatever changed meanwhile.", async () => {
  const { gm, sam } = await table();
  await gm.set({ approval: "all" });
  const gain = await sam.post("/characters/Mira/adjust", { coins: "+10 gp" });
  const loss = await sam.post("/characters/Mira/adjust", {
    coins: -5,
    hp: -3,
    items: [{ name: "Potion", quantity: -1 }],
    note: "A toll",
  });
  expect([gain.status, loss.status]).toEqual(["pending", "done"]);
  await gm.post("/approve", { entry: gain.id });
  expect(await sam.sheet("Mira")).toMatchObject({
    coins: { gp: 25 },
    hp: { current: 5 },
    items: [{ quantity: 1 }, { quantity: 1 }],
  });
});

it("Selling an idol and levelling up are one request each.", async () => {
  const { gm, sam } = await table();
  await sam.act("trade", "Mira", { sell: ["Silver idol"] });
  const { rolls } = await gm.act("level-up", "Mira", { hitDie: "d8" });
  expect(await sam.sheet("Mira")).toMatchObject({
    coins: { gp: 100 },
    level: 2,
    xp: 0,
    hp: { max: 8 + rolls[0].total },
    hitDie: "d8",
  });
});

it("A note on a contact needs no approval, but renaming or adding one does.", async () => {
  const { gm, sam } = await table();
  const change = (body) => sam.post("/characters/Mira/contacts", body);
  const noted = await change({ name: "Bram", note: "Owes me a boat" });
  const renamed = await change({ name: "Bram", rename: "Bram Oakes" });
  const added = await change({ name: "The Queen" });
  expect([noted.status, renamed.status, added.status]).toEqual(["done", "pending", "pending"]);
  await gm.post("/approve", { entry: renamed.id });
  expect((await sam.sheet("Mira")).contacts).toEqual([
    { name: "Bram Oakes", attitude: "friend", note: "Owes me a boat" },
  ]);
});

it("The GM approves all that waits at once, and is told of any that can't be done.", async () => {
  const { gm, sam } = await table();
  const first = await sam.act("trade", "Mira", { buy: [{ name: "Sword", cost: 15 }] });
  const second = await sam.act("trade", "Mira", { buy: [{ name: "Bow", cost: 15 }] });
  const { approved, refused } = await gm.post("/approve-all");
  expect([approved.map(({ id }) => id), refused]).toEqual([
    [first.id],
    [{ entry: second.id, detail: "Mira needs 15 gp and has 5 gp." }],
  ]);
});

it("A price that the GM has set is paid without approval.", async () => {
  const { gm, sam } = await table();
  await gm.post("/prices", { name: "Rope", cost: "1 gp" });
  expect((await sam.get("/prices?search=ropes")).prices).toMatchObject([{ name: "Rope", cost: "1 gp" }]);
  expect((await sam.act("trade", "Mira", { buy: ["Rope"] })).character.coins.gp).toBe(19);
});

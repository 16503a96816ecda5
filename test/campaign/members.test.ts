import { describe, expect, it } from "vitest";
import { actingAs, newCampaign, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

describe("a member's name", () => {
  it("cannot be mistaken for another member's or for the GM's", async () => {
    const { gm, invitee, join } = await newCampaign(worker, "shadowdark", { gmName: "Noor" });
    await join("Bob");
    await join("Kit");
    for (const name of ["GM", "g.m.", "The Game Master", "noor", "bob", "Bob.", "B\u200dob"]) {
      expect([name, await verdict(invitee.call("POST", "/players", { name }))]).toEqual([name, "409 name-taken"]);
    }
    expect(await verdict(gm.call("POST", "/members", { name: "BOB" }))).toBe("409 name-taken");
    expect(await verdict(gm.call("PATCH", "/members/Kit", { name: "bob" }))).toBe("409 name-taken");
    await gm.ok("PATCH", "/members/Bob", { name: "BOB" });
    await gm.ok("PATCH", "/members/Noor", { name: "GM" });
    await join("Bobby");
    expect((await gm.get()).members.map(({ name }) => name)).toEqual(["GM", "BOB", "Kit", "Bobby"]);
  });
});

describe("removing a member", () => {
  it("replaces the invite, so they cannot come back with the old one", async () => {
    const { id, gm, invitee, join } = await newCampaign(worker);
    await join("Bob");
    const { inviteKey } = await gm.ok("DELETE", "/members/Bob");
    expect(await verdict(invitee.call("POST", "/players", { name: "Bob" }))).toBe("401 wrong-key");
    expect(await verdict(actingAs(worker, id, inviteKey).call("POST", "/players", { name: "Kit" }))).toBe("200");
    expect(JSON.stringify(await gm.log())).not.toContain(inviteKey);
  });
});

import * as z from "zod";
import { set } from "../../engine/sheet/effects.ts";
import { namesOf, verbFor } from "../../engine/words.ts";
import { activity, refresh } from "./kit.ts";

export const downtime = activity({
  id: "downtime",
  title: "Downtime",
  summary: "Ten hours somewhere safe restore all HP and fill the bag with rations.",
  rules: [
    "Ten hours or more somewhere safe and settled bring HP to the maximum and fill rations to `bagCapacity` at no cost. An `earned` enterprise becomes `open`, and an `open` one lapses. In a campaign, this happens when the GM opens downtime.",
  ],
  outcomes: ["rested"],
  who: "party",
  gm: true,
  options: z.strictObject({}),
  example: {},

  resolve: ({ party }) => ({
    outcome: "rested",
    effects: party.flatMap((who) => [
      ...refresh(who),
      set(who, "enterprise", who.enterprise === "earned" ? "open" : "none"),
    ]),
    time: { hours: 10 },
    tell() {
      const free = party.filter((who) => who.enterprise === "earned");
      const enterprise = free.length > 0 ? ` ${namesOf(free)} may take on an enterprise.` : "";
      return { summary: `${namesOf(party)} ${verbFor(party, "settle")} in: full HP and a full bag.${enterprise}` };
    },
  }),
});

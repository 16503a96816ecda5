import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { hasSameName, lookUp } from "../../engine/names.ts";
import { refuse } from "../../engine/refusal.ts";
import { put } from "../../engine/sheet/effects.ts";
import { capitalised } from "../../engine/words.ts";
import { checkAt, skillOptions } from "./checks.ts";
import { activity, townOptions } from "./kit.ts";

export const gainAccess = activity({
  id: "gain-access",
  title: "Gain access",
  summary: "Sneak or talk a way into a restricted source.",
  rules: ["A Stealth or Appeal check at the moderate DC adds the source to `access`, for good†."],
  outcomes: ["success", "failure"],
  place: "town",
  spends: 1,
  options: z.strictObject({
    source: name.meta({ title: "Source", description: "The place or the people." }),
    skill: z.enum(["stealth", "appeal"]).optional().meta({
      title: "Skill",
      description: "Sneak in or talk a way in. Default: the better skill.",
    }),
    ...townOptions,
    ...skillOptions,
  }),
  main: "source",
  example: { source: "The reeve's strongroom", town: "Fallow", townLevel: 3 },

  quote({ actor, options: { source, skill } }) {
    if (hasSameName(actor.access, source)) {
      return refuse("already-known", `${actor.name} already has access to ${source}.`, "source");
    }
    const talker = (lookUp(actor.skills, "Appeal") ?? 0) > (lookUp(actor.skills, "Stealth") ?? 0);
    return { skill: skill ?? (talker ? "appeal" : "stealth") };
  },

  resolve(play, { skill }) {
    const { actor, options } = play;
    const { success, total, dc } = checkAt(play, "moderate", { skill: capitalised(skill) });
    return {
      outcome: success ? "success" : "failure",
      finished: success,
      effects: success ? [put(actor, "access", options.source)] : [],
      tell() {
        const verb = skill === "appeal" ? "talk" : "sneak";
        const attempt = success ? `${verb}s` : `fails to ${verb}`;
        return { summary: `${actor.name} ${attempt} a way into ${options.source} (${total} against DC ${dc}).` };
      },
    };
  },
});

import * as z from "zod";
import { refuse } from "../../engine/refusal.ts";
import { describeGroup, findGroup, groupFields } from "../characters/groups.ts";
import { stageCharacter } from "../characters/stage.ts";
import { writeEntry } from "../log/write.ts";
import { operation } from "../operation.ts";
import { refOf } from "../state.ts";
import { downtimeFields, stageDowntime } from "./downtime.ts";
import { withDowntimeEnded } from "./schedule.ts";

export const openDowntime = operation({
  who: "gm",
  route: "POST /downtime",
  summary: "Open downtime, which ends each character's earlier one",
  answer: "Its entry.",
  input: z.strictObject({ ...downtimeFields, ...groupFields }),
  example: { days: 3, place: { town: "Fallow", townLevel: 3 } },
  run(call, input) {
    const group = findGroup(call, input);
    const { firstDay, summary, changes } = stageDowntime(call, group, input);
    if (firstDay === undefined) {
      const advice = "Finish the journey first, or give the place in which they spend the downtime.";
      throw refuse("on-a-journey", `There is no downtime on a journey. ${advice}`);
    }
    return writeEntry(call, {
      kind: "downtime",
      title: "Downtime",
      summary,
      changes,
      characters: group.map(refOf),
      time: { days: input.days },
    });
  },
});

export const endDowntime = operation({
  who: "gm",
  route: "POST /downtime/end",
  summary: "End downtime. What is left of its allowance lapses, and banked allowance stays",
  answer: "Its entry.",
  input: z.strictObject(groupFields),
  example: {},
  run(call, input) {
    const group = findGroup(call, input);
    for (const character of group) stageCharacter(call, withDowntimeEnded(character));
    const summary = `Downtime ends for ${describeGroup(group)}.`;
    return writeEntry(call, { kind: "downtime", title: "End of downtime", summary, characters: group.map(refOf) });
  },
});

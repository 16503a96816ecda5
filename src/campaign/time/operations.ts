import * as z from "zod";
import { declineExpiredActions } from "../actions/expiry.ts";
import { save } from "../characters/find.ts";
import { describeGroup, findGroup, groupFields } from "../characters/groups.ts";
import { record } from "../log/ledger.ts";
import { operation } from "../operation.ts";
import { refOf } from "../state.ts";
import { downtimeFields, stageDowntime } from "./downtime.ts";

export const openDowntime = operation({
  who: "gm",
  route: "POST /downtime",
  summary: "Open downtime, replacing each character's earlier allowance",
  answer: "Its entry.",
  input: z.strictObject({ ...downtimeFields, ...groupFields }),
  example: { days: 3, place: { town: "Fallow", townLevel: 3 } },
  run(call, input) {
    const group = findGroup(call, input);
    declineExpiredActions(call, group);
    const { summary, changes } = stageDowntime(call, group, input);
    return record(call, {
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
  summary: "End downtime, and with it any unspent allowance",
  answer: "Its entry.",
  input: z.strictObject(groupFields),
  example: {},
  run(call, input) {
    const group = findGroup(call, input);
    declineExpiredActions(call, group);
    for (const character of group) save(call, { ...character, downtime: false, left: 0, granted: 0, spareDays: 0 });
    const summary = `Downtime ends for ${describeGroup(group)}.`;
    return record(call, { kind: "downtime", title: "End of downtime", summary, characters: group.map(refOf) });
  },
});

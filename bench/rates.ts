import { exampleRequest } from "../src/present/catalogue.ts";
import { ACTIVITIES } from "../test/support/generate.ts";
import { median, percent, rate, report, sideBySide } from "./measure.ts";
import { post, withRig } from "./rig.ts";

/** Every activity's example, for one character where that can be, with a drawn seed and its link, against an echo of the same body. */
export function rates(only = ""): Promise<void> {
  return withRig(async (rig) => {
    // workerd is slower while its heap first grows.
    await rate(rig, post(`${rig.peer}/echo`, {}), 15);
    const rows: [string, number, number, string][] = [];
    for (const { name, ruleset, activity } of ACTIVITIES.filter((entry) => new RegExp(only).test(entry.name))) {
      const example = exampleRequest(ruleset, activity.who === "party" ? { example: activity.example } : activity);
      const calls = [post(`${rig.origin}/v1/${name}`, example), post(`${rig.peer}/echo`, example)] as const;
      const [ours, echo] = await sideBySide(rig, ...calls, 2);
      rows.push([name, ours, echo, percent(ours / echo)]);
    }
    rows.sort((a, b) => a[1] / a[2] - b[1] / b[2]);
    report("Requests a second", ["Activity", "Interlude", "Bare echo", "Share"], rows);
    console.log(`\nThe median share is ${percent(median(rows.map(([, ours, echo]) => ours / echo)))}.`);
  });
}

import { exampleRequest } from "../src/present/catalogue.ts";
import { ACTIVITIES } from "../test/support/generate.ts";
import { percent, rate, report, sideBySide } from "./measure.ts";
import { type Call, post, type Rig, send, withRig } from "./rig.ts";

const GOAL = 0.5;

/** The KB of a mean answer, and the share that Hono holds when it only reads the request and sends that back. */
async function ceilingOf(rig: Rig, ours: Call, echo: Call): Promise<[number, string]> {
  const answers: string[] = [];
  while (answers.length < 300) answers.push(await send(ours));
  const mean = answers.join("").length / answers.length;
  const [body] = answers.sort((a, b) => Math.abs(a.length - mean) - Math.abs(b.length - mean));
  const url = `${rig.peer}/stored`;
  await send({ url, method: "PUT", body });
  const [stored, bare] = await sideBySide(rig, { ...echo, url }, echo);
  return [mean / 1024, percent(stored / bare)];
}

/** Every activity's example, for one character where that can be, with a drawn seed and its link, against an echo of the same body. */
export function rates(only = ""): Promise<void> {
  return withRig(async (rig) => {
    // workerd is slower while its heap first grows.
    await rate(rig, post(`${rig.peer}/echo`, {}), 15);
    const rows: [string, number, number, ...(string | number)[]][] = [];
    for (const { name, ruleset, activity } of ACTIVITIES.filter((entry) => new RegExp(only).test(entry.name))) {
      const example = exampleRequest(ruleset, activity.who === "party" ? { example: activity.example } : activity);
      const calls = [post(`${rig.origin}/v1/${name}`, example), post(`${rig.peer}/echo`, example)] as const;
      const [ours, echo] = await sideBySide(rig, ...calls);
      rows.push([
        name,
        ours,
        echo,
        percent(ours / echo),
        ...(ours / echo < GOAL ? await ceilingOf(rig, ...calls) : ["", ""]),
      ]);
    }
    rows.sort((a, b) => a[1] / a[2] - b[1] / b[2]);
    report(
      "Requests a second",
      ["Activity", "Interlude", "Bare echo", "Share", "KB", "Share of a stored answer"],
      rows,
    );
  });
}

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { command } from "../../src/cli/command.ts";
import { orRefusal, Refusal } from "../../src/engine/refusal.ts";
import { resolve, roll } from "../../src/index.ts";
import { newCampaign } from "../support/campaign.ts";

const settled = (value) => (value instanceof Refusal ? { refused: value.detail } : value);
const answered = ({ status, body }) => (status === 200 ? body : { refused: body.detail });

/** Runs the command line with each file's text as a `--character`. */
export async function commandLine(text, files = []) {
  const folder = mkdtempSync(join(tmpdir(), "interlude-inputs-"));
  const flags = files.map((contents, seat) => {
    writeFileSync(join(folder, `${seat}`), contents);
    return `--character=${join(folder, `${seat}`)}`;
  });
  const spies = (["log", "error"] as const).map((stream) => vi.spyOn(console, stream).mockImplementation(() => {}));
  const code = await command([text, ...flags, "--json"]);
  const [out, err] = spies.map((spy) => spy.mock.calls.join("\n"));
  for (const spy of spies) spy.mockRestore();
  rmSync(folder, { recursive: true });
  return code === 0 ? JSON.parse(out) : { refused: err };
}

const withFaces = (text, faces) => (faces ? `${text} faces=${faces}` : text);

/**
 * Every way in. `act` takes a deed both as JSON and as `typed`, and gives a result with its `party`, or `{ refused }`.
 * The command line has no file of house rules, so they go in its text.
 */
export function interfacesOf(worker) {
  return [
    {
      name: "the library",
      act: ({ ruleset, activity, typed: _, ...request }) =>
        settled(orRefusal(() => resolve(ruleset, activity, request))),
      roll: (notation) => settled(orRefusal(() => roll(notation))),
    },
    {
      name: "HTTP",
      act: async ({ ruleset, activity, typed: _, ...request }) =>
        answered(await worker.post(`/v1/${ruleset}/${activity}`, request)),
      roll: async (notation) => answered(await worker.post("/v1/roll", { notation })),
    },
    {
      name: "/v1/command",
      act: async ({ ruleset, activity, typed, party, faces, houseRules }) =>
        answered(
          await worker.post("/v1/command", {
            text: withFaces(`${ruleset} ${activity} ${typed}`, faces),
            party,
            houseRules,
          }),
        ),
      roll: async (notation) => answered(await worker.post("/v1/command", { text: `roll ${notation}` })),
    },
    {
      name: "the command line",
      async act({ ruleset, activity, typed, party, faces, houseRules = {} }) {
        const rules = Object.entries(houseRules).map(
          ([key, value]) => ` houseRules.${key}='${typeof value === "string" ? value : JSON.stringify(value)}'`,
        );
        const text = withFaces(`${ruleset} ${activity} ${typed}${rules.join("")}`, faces);
        const result = await commandLine(
          text,
          party.map((sheet) => JSON.stringify(sheet)),
        );
        return result.character ? { ...result, party: [result.character] } : result;
      },
      roll: (notation) => commandLine(`roll ${notation}`),
    },
    {
      name: "a campaign",
      async act({ ruleset, activity, party, options, faces, houseRules }) {
        const { gm, add } = await newCampaign(worker, ruleset);
        if (houseRules) await gm.set({ houseRules });
        const ids = [];
        for (const sheet of party) ids.push(await add(gm, sheet));
        const entry = answered(await gm.tryAct(activity, ids, options, { faces, free: true }));
        return entry.refused ? entry : { ...entry, party: await Promise.all(ids.map(gm.sheet)) };
      },
      async roll(notation) {
        const { gm } = await newCampaign(worker);
        return answered(await gm.call("POST", "/roll", { notation }));
      },
    },
  ];
}

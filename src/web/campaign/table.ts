import { asProblem, Problem } from "../api.ts";
import { type Attempt, REPEAT, type Table } from "../table/table.ts";
import { fieldsFor } from "./components/request-form.tsx";
import type { RequestFor } from "./connection/client.ts";
import type { Board } from "./context.ts";

export function actionRequest(party: readonly { id: string }[], attempt: Attempt): RequestFor<"POST /actions"> {
  return { ...attempt, characters: party.map(({ id }) => id) };
}

/** A campaign's characters, as this member may play them. `newcomer` is sent along with a new character's sheet. */
export function campaignTable(board: Board, newcomer: { owner?: string; party?: string } = {}): Table {
  const { campaign, ruleset, settings, isGm, send, to } = board;

  return {
    id: campaign.id,
    ruleset,
    houseRules: settings.houseRules,
    characters: campaign.characters.map(({ id, character }) => ({ id, sheet: character })),
    takesDice: isGm,
    // The campaign supplies the map and the state of a journey.
    takesOption: (key, { gm, control }) =>
      (isGm || !gm) && control !== "map" && control !== "resume" && key !== "hoursToday",
    settingsFor: ({ who, gm }) => ({
      ...(who === "party" && !gm && fieldsFor("POST /actions", { open: {} })),
      repeat: REPEAT,
      ...fieldsFor("POST /actions", { note: {}, ...(isGm ? { free: {} } : { ask: {} }) }),
    }),
    async odds(party, { ask: isAsking, open: isOpen, note: _, ...attempt }) {
      const answer = await send("POST /odds", actionRequest(party, attempt)).catch(asProblem);
      if (!(answer instanceof Problem)) return answer;
      // Secret odds don't stop the request, and neither does a refusal that the GM or a companion may yet settle.
      if (answer.code === "secret" || isAsking || isOpen) return undefined;
      throw answer;
    },
    async saveSheet(characterId, character) {
      if (characterId === undefined) await send("POST /characters", { character, ...newcomer });
      else await send("PUT /characters/{characterId}", { characterId, character });
    },
    editAddress: (id, field = "") => to("character", id, "edit", field),
  };
}

import type { Entry } from "../../campaign/contract.ts";
import type { SheetInput } from "../../engine/run/ruleset.ts";
import { type Attempt, REPEAT } from "../activity/attempt.ts";
import { Problem } from "../api.ts";
import type { Table, TableCharacter } from "../table/table.ts";
import type { RequestFor } from "./connection/client.ts";
import type { Board } from "./context.ts";
import { fieldsFor } from "./fields.ts";

function requestOf(party: readonly TableCharacter[], attempt: Attempt): RequestFor<"POST /actions"> {
  return { ...attempt, characters: party.map(({ id }) => id) };
}

/** A campaign's characters, as this member may play them. `newcomer` is sent along with a new character's sheet. */
export function campaignTable(board: Board, newcomer: { owner?: string; party?: string } = {}): Table<Entry> {
  const { campaign, ruleset, settings, activities, isGm, send, to } = board;

  async function saveSheet(characterId: string | undefined, character: SheetInput): Promise<Problem | undefined> {
    const answer = await (characterId === undefined
      ? send("POST /characters", { character, ...newcomer })
      : send("PUT /characters/{characterId}", { characterId, character }));
    return answer instanceof Problem ? answer : undefined;
  }

  return {
    id: campaign.id,
    ruleset,
    houseRules: settings.houseRules,
    activities,
    characters: campaign.characters.map(({ id, character }) => ({ id, sheet: character })),
    takesDice: isGm,
    // The campaign supplies the map and the state of a journey.
    takesOption: (key, { gm, control }) =>
      (isGm || !gm) && control !== "map" && control !== "resume" && key !== "hoursToday",
    settingsFor: ({ who, gm }) => ({
      ...(who === "party" && !gm && fieldsFor("POST /actions", "open")),
      repeat: REPEAT,
      ...fieldsFor("POST /actions", "note", isGm ? "free" : "ask"),
    }),
    async odds(party, { ask: isAsking, open: isOpen, note: _, ...attempt }) {
      const answer = await send("POST /odds", requestOf(party, attempt));
      // Secret odds don't stop the request, and neither does a refusal that the GM or a companion may yet settle.
      return answer instanceof Problem && (answer.code === "secret" || isAsking || isOpen) ? undefined : answer;
    },
    act: (party, attempt) => send("POST /actions", requestOf(party, attempt)),
    saveSheet,
    editAddress: (id, field = "") => to("character", id, "edit", field),
  };
}

import * as z from "zod";
import { hexField } from "../../engine/hex/schema.ts";
import { listOf, name } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { diceFields, repeatField } from "../../engine/run/request.ts";
import { characterField } from "../characters/find.ts";
import { allowanceField } from "../characters/goods.ts";
import { noteField } from "../log/write.ts";
import { fields, idField } from "../state.ts";

/** The fields of an action that a GM may also send when approving it. */
export const gmChangeFields = {
  options: fields.optional().meta({ title: "Options", description: "The activity's options." }),
  faces: diceFields.faces.meta({
    title: "Table dice",
    description: "GM only: dice rolled at the table, used in order.",
  }),
  free: z
    .boolean()
    .optional()
    .meta({ title: "Free", description: "GM only: it uses no allowance, and can be done anywhere." }),
};

export type GmChanges = z.output<z.ZodObject<typeof gmChangeFields>>;

export const actionFields = {
  activity: name.meta({ title: "Activity", description: "Its id." }),
  ...gmChangeFields,
  repeat: repeatField,
  note: noteField,
  fromStash: z.boolean().optional().meta({
    title: "Pay from the stash",
    description: "The party's stash pays the activity's cost, or for what is bought.",
  }),
  allowance: allowanceField.meta({ title: "Banked time", description: "With an award: banked allowance for each." }),
  leave: listOf(characterField, LIMITS.party)
    .optional()
    .meta({ title: "Staying behind", description: "Travellers who do not go on with a halted journey." }),
  ask: z
    .boolean()
    .optional()
    .meta({ title: "Ask the GM first", description: "The GM can set options, such as a bonus, on approval." }),
  open: z.boolean().optional().meta({ title: "Let others join first", description: "It starts when you approve it." }),
};

/** An action as it is stored while it waits. Its characters are ids. */
export const actionTerms = z.strictObject({
  ...actionFields,
  characters: z.array(idField),
  /** The hex of the place that a player named as a journey's goal, which stays the goal if the place is renamed. */
  goal: hexField.optional(),
});

export type ActionTerms = z.output<typeof actionTerms>;

import * as z from "zod";
import { DEFAULT_CONDITIONS } from "../../../engine/hex/map.ts";
import { dangerField, terrainField } from "../../../engine/hex/schema.ts";
import { integer, name } from "../../../engine/input/fields.ts";
import { own } from "../../../engine/records.ts";
import { luckyCheckOptions } from "../checks.ts";
import { OVERLAND_LIMITS } from "./limits.ts";

const { bonus, advantage, luck } = luckyCheckOptions;

/** The way in which a party travels. These schemas fill in no defaults, because an option that is left out may be in `resume`. */
export const wayOptions = {
  method: z.enum(["walking", "mounted", "sailing"]).optional().meta({ title: "Method", default: "walking" }),
  terrain: terrainField.optional().meta({
    title: "Terrain",
    description: "The terrain of any hex for which the map gives none. Default: normal.",
    gm: true,
  }),
  danger: dangerField.optional().meta({
    title: "Danger",
    description: "The danger of any hex for which the map gives none. Default: unsafe.",
    gm: true,
  }),
  familiar: z
    .boolean()
    .optional()
    .meta({ title: "Familiar", description: "The party knows the land, and cannot get lost.", gm: true }),
  navigator: name.optional().meta({
    title: "Navigator",
    description: "Default: the member with the highest INT.",
    control: "member",
    advanced: true,
  }),
  forage: z
    .boolean()
    .optional()
    .meta({ title: "Forage", description: "Everyone looks for food each day.", default: false }),
  push: integer(0, OVERLAND_LIMITS.push).optional().meta({
    title: "Push",
    description: "How many hours the party tries to add to each day's eight.",
    default: 0,
    advanced: true,
  }),
  halt: z
    .boolean()
    .optional()
    .meta({ title: "Halt", description: "Stop at each encounter and marked place, to play it out.", default: false }),
  bonus: bonus
    .unwrap()
    .optional()
    .meta({ ...bonus.meta(), description: "Added to every check." }),
  advantage: advantage
    .unwrap()
    .optional()
    .meta({ ...advantage.meta() }),
  luck: luck
    .unwrap()
    .optional()
    .meta({ ...luck.meta() }),
};

export type GivenWay = z.output<z.ZodObject<typeof wayOptions>>;
export type Way = Required<Omit<GivenWay, "navigator">> & Pick<GivenWay, "navigator">;

const DEFAULT_WAY: Way = {
  ...DEFAULT_CONDITIONS,
  method: "walking",
  forage: false,
  push: 0,
  halt: false,
  bonus: 0,
  advantage: "normal",
  luck: false,
};

/** The options that are given now, and for the rest those that were given before. */
export function chosenWay(now: GivenWay, before: GivenWay): GivenWay {
  const chosen = Object.keys(wayOptions).map((key) => [key, own(now, key) ?? own(before, key)]);
  return Object.fromEntries(chosen.filter(([, value]) => value !== undefined));
}

export function withDefaultWay(chosen: GivenWay): Way {
  return { ...DEFAULT_WAY, ...chosen };
}

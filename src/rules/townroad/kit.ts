import * as z from "zod";
import { integer, listOf, name, price, text } from "../../engine/input/fields.ts";
import { sameName } from "../../engine/names.ts";
import { declareFor } from "../../engine/run/activity.ts";
import { ruling, type ValuesOf } from "../../engine/run/rulings.ts";
import { priceRulings } from "../common/prices.ts";
import { typeRulings } from "./contact-types.ts";
import { byDegree } from "./degrees.ts";
import { item, level, loyalty, MAX_CONNECTION, MAX_LOYALTY, type TownRoad } from "./sheet.ts";

export const LOYALTY = [
  "is strictly business",
  "is friendly while it costs nothing",
  "will put up with some bother",
  "will take a real risk",
  "will stand by you in danger",
  "would do anything",
];

export const CONNECTION = [
  "knows nobody",
  "knows the neighbours",
  "is known along the street",
  "has the ear of a trade",
  "is a name in the district",
  "has pull across the town",
  "is heard by those who run the town",
  "has friends in several towns",
  "is a power in the province",
  "is received at court",
  "counsels a crown",
  "sways realms",
];

/** A multiple of the wealth value W. */
export const timesWealth = z.number().min(0).max(1_000);

const dcCurve = z.strictObject({
  base: integer(0, 100).meta({ title: "At level 1" }),
  rise: integer(0, 100).meta({ title: "Rises by" }),
  levels: integer(1, 100).meta({ title: "Over this many levels" }),
});

export const rulings = {
  topLevel: ruling("†", "Highest level of a town, and of W and the DCs", level, 30),
  wealth: ruling("†", "Wealth value W of the first levels", listOf(price, 100).min(1), [5, 7, 9, 12, 15]),
  wealthFactor: ruling("†", "What W is multiplied by each time those levels repeat", z.number().min(1).max(100), 5),
  easyDc: ruling("†", "Easy DC", dcCurve, { base: 8, rise: 5, levels: 9 }),
  moderateDc: ruling("†", "Moderate DC", dcCurve, { base: 12, rise: 7, levels: 10 }),
  hardDc: ruling("†", "Hard DC", dcCurve, { base: 19, rise: 4, levels: 5 }),
  contactLoyalty: ruling("†", "Loyalty of a new contact", loyalty, 1),
  contactConnection: ruling("†", "Connection of a new contact, before levels", integer(0, 12), 1),
  levelsPerConnection: ruling("†", "Levels for each point of a new contact's connection", level, 3),
  ...typeRulings,
  loyaltyLines: ruling("†", "What each loyalty means", listOf(text).length(MAX_LOYALTY), LOYALTY),
  connectionLines: ruling("†", "What each connection means", listOf(text).length(MAX_CONNECTION), CONNECTION),
  contactsOnceADay: ruling("†", "A contact gets one availability roll and one favour roll a day", z.boolean(), true),
  conditionsLapse: ruling("†", "The advantage from resting ends with the next period spent", z.boolean(), true),
  accessLasts: ruling("†", "Access to a source lasts for good, not for one investigation", z.boolean(), true),
  trueFindings: ruling("†", "True findings of the three, by degree", byDegree(integer(0, 3)), {
    failure: 0,
    weak: 1,
    moderate: 2,
    strong: 3,
  }),
  findingsSecret: ruling("†", "The roll and the count of true findings are the GM's alone", z.boolean(), true),
  roadRations: ruling("†", "Rations eaten on each day on the road, in a campaign", integer(0, 10), 1),
  arrestBars: ruling("†", "Arrest bars activities until the GM lifts it", z.boolean(), true),
  magicPrice: ruling("†", "Price of a magic item that has none, in W of its level", timesWealth, 70),
  ...priceRulings(item),
};

export type House = ValuesOf<typeof rulings>;

export const activity = declareFor<TownRoad, House>();

/** The options of every town activity. A campaign fills them in from the character's place. */
export const townOptions = {
  town: name.optional().meta({ title: "Town", description: "The town's name.", control: "town", gm: true }),
  townLevel: level.optional().meta({
    title: "Town level",
    description: "From 1 to 30. Default: the character's level.",
    control: "town-level",
    gm: true,
  }),
};

export type TownOptions = z.output<z.ZodObject<typeof townOptions>>;

/** " in Fallow", to follow a verb. */
export function inTown({ town }: TownOptions): string {
  return town === undefined ? "" : ` in ${town}`;
}

/** Whether a trainer or a stronghold is in this town. One whose town the sheet leaves out is in any. */
export function isHere(placed: TownOptions, { town }: TownOptions): boolean {
  return placed.town === undefined || (town !== undefined && sameName(placed.town, town));
}

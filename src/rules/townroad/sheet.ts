import * as z from "zod";
import { byName, count, integer, modifier, name, names, price, text } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { abilities, characterFields, contact, itemOf, project, sheetList } from "../../engine/sheet/character.ts";
import { COPPER_IN, copper } from "../../engine/sheet/money.ts";
import { clipped } from "../../engine/words.ts";

/** The kinds that can be crafted. */
export const KINDS = ["mundane", "forgery", "poison", "alchemy", "magic"] as const;
export const TRAININGS = ["competency", "weapon", "skill"] as const;
export const item = itemOf([...KINDS, "treasure"]);

/** Every skill that a rule reads. A sheet may have others. */
const SKILLS = [
  "Acrobatics",
  "Appeal",
  "Arcana",
  "Athletics",
  "Debate",
  "Endurance",
  "Impress",
  "Insight",
  "Medicine",
  "Repair",
  "Research",
  "Sleight of Hand",
  "Socialize",
  "Stealth",
  "Survival",
];

export const level = integer(1, 100);
export const CONTACT_TYPES = ["craftsman", "laborer", "noble", "professional", "warrior"] as const;
/** Free text, as a GM's table can bring types of its own. */
export const contactType = name.meta({ suggestions: CONTACT_TYPES });
export const careSkill = z.enum(["medicine", "repair"]);
export const MAX_LOYALTY = 6;
export const MAX_CONNECTION = 12;
export const loyalty = integer(1, MAX_LOYALTY);
export const connection = integer(1, MAX_CONNECTION);

const ratedContact = contact.extend({
  type: contactType.optional().meta({ title: "Type" }),
  loyalty: loyalty.default(1).meta({ title: "Loyalty" }),
  connection: connection.default(1).meta({ title: "Connection" }),
  owed: count.optional().meta({ title: "Favours owed to them", advanced: true }),
  temporary: z.boolean().optional().meta({ title: "Temporary", advanced: true }),
  uses: count
    .optional()
    .meta({ title: "Uses left", description: "Only for a temporary contact. Default: 1.", advanced: true }),
  role: text.optional().meta({ title: "Role", advanced: true }),
});

const detailedProject = project.extend({
  kind: z
    .enum([...KINDS, ...TRAININGS])
    .optional()
    .meta({ title: "Kind", advanced: true }),
  quantity: integer(1).optional().meta({ title: "Quantity", advanced: true }),
  cost: price.optional().meta({ title: "Cost", description: "The cost of one.", advanced: true }),
  level: integer(0, 100).optional().meta({ title: "Level", advanced: true }),
  due: price.optional().meta({ title: "Due", description: "Paid on finishing.", advanced: true }),
  skill: careSkill.optional().meta({ title: "Skill", advanced: true }),
});

const surges = z
  .strictObject({ current: count.optional(), max: count.optional(), temporary: count.default(0) })
  .transform(({ current, max, temporary }) => ({ current: current ?? max ?? 0, max: max ?? current ?? 0, temporary }));

const town = name.optional().meta({ title: "Town" });

const trainer = z
  .strictObject({
    name: name.optional().meta({ title: "Name" }),
    subject: name.optional().meta({ title: "Subject" }),
    town,
  })
  .refine((one) => one.name ?? one.subject, "Give a name or a subject.")
  .transform((one) => Object.assign(one, { name: one.name ?? clipped(`Trainer of ${one.subject}`, LIMITS.name) }));

const stronghold = z.strictObject({
  name: name.default("Stronghold").meta({ title: "Name" }),
  town,
  services: names
    .default(() => [])
    .meta({ title: "Services", description: "Each is the name of a custom activity, or any other text." }),
});

const gp = price.transform((sum) => copper(sum) / COPPER_IN.gp).meta({ control: "money" });

export const sheet = z.strictObject({
  ...characterFields,
  items: sheetList("Items", item),
  contacts: sheetList("Contacts", ratedContact),
  projects: sheetList("Projects", detailedProject),
  modifiers: abilities(modifier, 0).meta({ title: "Modifiers" }),
  skills: byName(modifier)
    .default(() => ({}))
    .meta({ title: "Skills", description: "The total bonus of each skill, by its name.", suggestions: SKILLS }),
  trained: sheetList("Trained", name),
  competencies: sheetList("Competencies", name),
  surges: surges.prefault({}).meta({ title: "Surges", amount: { form: "pool", one: "surge", many: "surges" } }),
  residuum: gp
    .default(0)
    .meta({ title: "Residuum", description: "Its worth in gp.", amount: { form: "worth", many: "residuum" } }),
  rituals: sheetList("Rituals", name),
  trainers: sheetList("Trainers", trainer),
  temples: sheetList("Temples", name),
  access: sheetList("Access", name),
  strongholds: sheetList("Strongholds", stronghold),
  bounties: byName(gp)
    .default(() => ({}))
    .meta({ title: "Bounties", description: "The bounty in gp, by the name of the town.", advanced: true }),
});

export type TownRoad = z.output<typeof sheet>;
export type TownItem = z.output<typeof item>;
export type TownContact = z.output<typeof ratedContact>;
export type TownProject = z.output<typeof detailedProject>;
export type Kind = (typeof KINDS)[number];

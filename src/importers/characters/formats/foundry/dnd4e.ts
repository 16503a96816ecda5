import { count, modifier } from "../../../../engine/input/fields.ts";
import { fold } from "../../../../engine/names.ts";
import { isRecord } from "../../../../engine/records.ts";
import { ABILITIES, type Abilities } from "../../../../engine/sheet/character.ts";
import { modifierOf } from "../../../../rules/5e/checks.ts";
import { townroad } from "../../../../rules/townroad/index.ts";
import { foundrySystemOf } from "../../../identify.ts";
import { at, fitting, flagAt, textAt } from "../../../json-paths.ts";
import { byAbility, type CharacterFormat, type SheetFields, type SheetReader, score } from "../../reader.ts";
import { COINS_4E, skillFields } from "../fourth-edition.ts";
import { FOUNDRY, FoundryActor, isActor, typeOf } from "./actor.ts";

const GEAR = ["weapon", "equipment", "consumable", "tool", "loot", "backpack"];
const NOT_GEAR = "power feature ritual feat classfeats racefeats pathfeats destinyfeats class".split(" ");
/** Bonuses of one of these types don't add up: the highest counts. */
const BONUS_TYPES = ["feat", "item", "power", "race"];
const TRAINED = 5;
const ON_OUR_SHEET = /^system\.(?:abilities\.\w+\.value|skills\.|skilltraining\.|currency\.)/;

function isDnd4eCharacter(file: unknown): boolean {
  const system = fold(foundrySystemOf(file));
  const isDnd4e = system === "" ? at(file, "system", "details", "surges") !== undefined : system.startsWith("dnd4e");
  return isDnd4e && isActor(file, "playercharacter");
}

function isUnequipped(item: unknown): boolean {
  return ["weapon", "equipment"].includes(typeOf(item)) && flagAt(item, "system", "equipped") === false;
}

function armourPenalty(actor: FoundryActor): number {
  return actor
    .itemsOfType("equipment")
    .filter((item) => !isUnequipped(item) && flagAt(item, "system", "armour", "skillCheck"))
    .reduce<number>(
      (sum, item) => sum + Math.abs(fitting(modifier, at(item, "system", "armour", "skillCheckValue")) ?? 0),
      0,
    );
}

/** The typed bonuses at a path, and then the untyped one. */
function bonusesAt(actor: FoundryActor, path: string): number[] {
  return [...BONUS_TYPES, "untyped"].map((type) => actor.bonus(`${path}.${type}`));
}

/** The file has no totals, so they are worked out as the game system does. */
function readSkills(
  reader: SheetReader,
  actor: FoundryActor,
  modifiers: Abilities,
  level: number,
): ReturnType<typeof skillFields> {
  const penalty = armourPenalty(actor);
  const [untrained, trained, expert] = ["untrained", "trained", "expertise"].map((rank) =>
    bonusesAt(actor, `skillTraining.${rank}`),
  );
  return skillFields(reader, ({ name, id }) => {
    const path = `skills.${id}`;
    const skill = actor.stored(path);
    if (!isRecord(skill)) return undefined;
    // Older files keep the training in `value`.
    const training = actor.bonus(`${path}.training`) + actor.bonus(`${path}.value`);
    const ofRank = training > TRAINED ? expert : training === TRAINED ? trained : untrained;
    const bonuses = bonusesAt(actor, path).map((own, index) => {
      const shared = ofRank?.[index] ?? 0;
      return index < BONUS_TYPES.length && own > 0 ? Math.max(own, shared) : own + shared;
    });
    const extras = reader
      .list(`The bonuses to ${name}`, at(skill, "bonus"))
      .filter((bonus) => flagAt(bonus, "active"))
      .map((bonus) => reader.field(`A bonus to ${name}`, modifier, at(bonus, "value"), 0));
    const ability = ABILITIES.find((key) => key === fold(textAt(skill, "ability")));
    const parts = [
      Math.floor(level / 2),
      ability ? modifiers[ability] : 0,
      training,
      actor.bonus(`${path}.base`),
      flagAt(skill, "armourCheck") ? -penalty : 0,
    ];
    const sum = [...parts, ...bonuses, ...extras].reduce((total, part) => total + part);
    return { total: fitting(modifier, at(skill, "absolute")) ?? sum, isTrained: training >= TRAINED };
  });
}

function readGear(reader: SheetReader, actor: FoundryActor): void {
  for (const item of actor.gear((each) => GEAR.includes(typeOf(each)), NOT_GEAR)) {
    const [name, system] = [textAt(item, "name"), at(item, "system")];
    const level = fitting(score, at(system, "level"));
    const isMagic = [level, at(system, "enhance"), at(system, "armour", "enhance")].some(
      (rating) => Number(rating) > 0,
    );
    const quantity = reader.quantity(name, at(system, "quantity"));
    const each = reader.money(name, at(system, "price"), "gp");
    reader.addItemOrRations({ name, quantity, each, kind: isMagic ? "magic" : undefined, level });
  }
}

function readDnd4e(reader: SheetReader, file: unknown): SheetFields {
  const name = reader.name(textAt(file, "name"));
  const actor = new FoundryActor(reader, file, isUnequipped);
  const details = actor.stored("details");
  const level = reader.required("level", score, at(details, "level"), 1);
  const modifiers = byAbility((ability) => modifierOf(actor.score(ability)));
  const skills = readSkills(reader, actor, modifiers, level);
  actor.warnOfUnapplied(ON_OUR_SHEET);
  readGear(reader, actor);
  if (actor.keysOf("ritualcomp").some((key) => key !== "rs" && Number(actor.stored(`ritualcomp.${key}`)) > 0)) {
    reader.warn("Ritual components other than residuum were left out. Add them as items.");
  }
  // Foundry works these maximums out anew on loading, so the stored ones can lag behind the current values.
  const pool = (label: string, path: string): { current: number; max: number } => {
    const { current, max } = reader.hp(
      actor.stored(`${path}.value`),
      reader.required(label, count, actor.stored(`${path}.max`), 0),
    );
    return { current, max: Math.max(current, max) };
  };
  const surges = pool("surges", "details.surges");
  return {
    name,
    ...reader.ancestryAndClass(textAt(details, "race"), textAt(details, "class")),
    level,
    xp: reader.count("XP", at(details, "exp")),
    hp: pool("maximum HP", "attributes.hp"),
    coins: reader.purse(actor.purses, COINS_4E),
    modifiers,
    ...skills,
    surges: { ...surges, current: Math.max(surges.current, 0) },
    residuum: reader.count("residuum", actor.stored("ritualcomp.rs")),
    rituals: reader.names(actor.itemsOfType("ritual").map((ritual) => textAt(ritual, "name"))),
  };
}

export const foundryDnd4e: CharacterFormat = {
  ...FOUNDRY,
  ruleset: townroad,
  matches: isDnd4eCharacter,
  read: readDnd4e,
};

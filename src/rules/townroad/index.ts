import { sameName } from "../../engine/names.ts";
import { malformed } from "../../engine/refusal.ts";
import type { Downtime } from "../../engine/run/allowance.ts";
import { defineRuleset } from "../../engine/run/ruleset.ts";
import { type Effect, gainRations } from "../../engine/sheet/effects.ts";
import { copper, formatMoney } from "../../engine/sheet/money.ts";
import { counted } from "../../engine/words.ts";
import { awardOf } from "../common/award.ts";
import { callContact } from "./call-contact.ts";
import { carouse } from "./carouse.ts";
import { modifierNamed } from "./checks.ts";
import { afterLifting, barArrested, lapse } from "./conditions.ts";
import { craft, productOf } from "./craft.ts";
import { crime } from "./crime.ts";
import { custom, customRulings } from "./custom.ts";
import { favor } from "./favor.ts";
import { findTrainer } from "./find-trainer.ts";
import { forage } from "./forage.ts";
import { forcedMarch } from "./forced-march.ts";
import { gainAccess } from "./gain-access.ts";
import { gamble } from "./gamble.ts";
import { hunkerDown } from "./hunker-down.ts";
import { investigate } from "./investigate.ts";
import { CONNECTION, type House, LOYALTY, rulings } from "./kit.ts";
import { network } from "./network.ts";
import { research } from "./research.ts";
import { rest } from "./rest.ts";
import { SAMPLE } from "./sample.ts";
import { item, KINDS, level, sheet, type TownRoad } from "./sheet.ts";
import { shop } from "./shop.ts";
import { stronghold } from "./stronghold.ts";
import { train } from "./train.ts";
import { transcribe } from "./transcribe.ts";
import { treat } from "./treat.ts";
import { work } from "./work.ts";
import { worship } from "./worship.ts";

const PERIODS_PER_DAY = { town: 2, road: 1 };

function eatOnTheRoad({ days, inTown, sheet }: Downtime<TownRoad>, house: House): { effects: Effect[]; note?: string } {
  const needed = inTown ? 0 : days * house.roadRations;
  const eaten = Math.min(needed, sheet.rations);
  return {
    effects: [gainRations(sheet, -eaten)],
    note: eaten < needed ? `${sheet.name} is ${counted(needed - eaten, "ration")} short.` : undefined,
  };
}

/** Trainers, strongholds and bounties stay with their town. */
function renameTown(sheet: TownRoad, from: string, to: string): TownRoad {
  const renamed = (town: string): string => (sameName(town, from) ? to : town);
  const follow = <T extends { town?: string }>(placed: T): T =>
    placed.town === undefined ? placed : { ...placed, town: renamed(placed.town) };
  return {
    ...sheet,
    trainers: sheet.trainers.map(follow),
    strongholds: sheet.strongholds.map(follow),
    bounties: Object.fromEntries(Object.entries(sheet.bounties).map(([town, gp]) => [renamed(town), gp])),
  };
}

function numbered(lines: readonly string[]): string {
  return lines.map((line, place) => `${place + 1} ${line}`).join("; ");
}

function describeBounty(gp: unknown): string {
  return typeof gp === "number" ? formatMoney(copper(gp)) : "none";
}

export const townroad = defineRuleset({
  id: "townroad",
  title: "Town & Road",
  source: "Homebrew downtime rules for a 4e-style game, published as a Kanka campaign note",
  rules: [
    "A period is four hours. A day on the road holds one, and a day in town two. An activity takes one period of each participant unless it says otherwise. An activity in town takes the town's name as `town`, and its level, from 1 to 30†, as `townLevel`. If no level is given, the character's level is used.",
    "The wealth value W† is 5, 7, 9, 12 and 15 gp at levels 1 to 5, and is multiplied by five for every five levels after that. W is that of the town's level, unless a rule says otherwise.",
    "The DCs† at level L, rounded down, are easy 8 + 5(L−1)/9, moderate 12 + 7(L−1)/10 and hard 19 + 4(L−1)/5. A check that reaches them is a `weak`, `moderate` or `strong` success, and a lower one is a `failure`. L is the option `difficulty` if it is given, and otherwise the town's level or the character's. A skill that is not in `skills` is +0, and the result says so.",
    "A contact has a `type` (`craftsman`, `laborer`, `noble`, `professional` or `warrior`), `loyalty` from 1 to 6 and `connection` from 1 to 12. A contact is available if 2d6 meets or beats their connection. The GM can decide it instead, with `availability`. A new contact gets a made-up name, loyalty 1† and connection 1 + L/3†, rounded up. In a campaign a contact gets one availability roll and one favour roll a day†.",
    `Loyalty†: ${numbered(LOYALTY)}.`,
    `Connection†: ${numbered(CONNECTION)}.`,
    "In a campaign, a character eats one ration† on each day of downtime on the road, while they have any.",
    "Temporary surges are always spent first, and a long rest never brings them back.",
  ],
  sheet,
  reimport: { trainers: "add", temples: "add", access: "add", trained: "add", rituals: "add", residuum: "keep" },
  townLevel: level,
  defaultItemKind: KINDS[0],
  treasureKind: "treasure",
  sample: SAMPLE,
  rulings: { ...rulings, ...customRulings },
  modifierNamed,
  custom,
  allowance: {
    unit: "periods",
    unitSingular: "period",
    perDay: PERIODS_PER_DAY,
    rule: "A day holds one on the road, and two in town.",
    passDays: eatOnTheRoad,
    grant: ({ days, inTown }) => days * PERIODS_PER_DAY[inTown ? "town" : "road"],
  },
  activities: [
    craft,
    callContact,
    network,
    favor,
    forage,
    forcedMarch,
    hunkerDown,
    research,
    treat,
    transcribe,
    carouse,
    crime,
    gamble,
    investigate,
    gainAccess,
    worship,
    rest,
    shop,
    stronghold,
    findTrainer,
    train,
    work,
    awardOf(sheet, item),
  ],

  admit(scene, activity) {
    const { townLevel } = scene.options;
    const { topLevel } = scene.house;
    return typeof townLevel === "number" && townLevel > topLevel
      ? malformed("invalid-value", `options.townLevel must be at most ${topLevel}.`, "options.townLevel")
      : barArrested(scene, activity);
  },
  productOf: (project) => (project.activity === "craft" ? [productOf(project)] : []),
  onSpending: lapse,
  renameTown,
  follow: afterLifting,
  wording: {
    bounties: (town, before, after) => `Bounty in ${town}: ${describeBounty(before)} → ${describeBounty(after)}`,
  },
});

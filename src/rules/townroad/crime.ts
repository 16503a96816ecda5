import * as z from "zod";
import { byName, listOf, name } from "../../engine/input/fields.ts";
import { hasNamed, lookUp } from "../../engine/names.ts";
import { mapOrRefusal, Refusal, refuse } from "../../engine/refusal.ts";
import type { Scene } from "../../engine/run/activity.ts";
import { ruling, type ValuesOf } from "../../engine/run/rulings.ts";
import { addAt, type Effect, gainCoins, payCoins, put } from "../../engine/sheet/effects.ts";
import { COPPER_IN, type Copper, formatMoney, split, worth } from "../../engine/sheet/money.ts";
import { listed, namesOf, quoted, verbFor } from "../../engine/words.ts";
import { findMember } from "../common/members.ts";
import { checkAt, noteMissing, skillOptions } from "./checks.ts";
import { ARRESTED, UNNAMED_TOWN, wantedIn } from "./conditions.ts";
import { activity, type House, inTown, type TownOptions, timesWealth, townOptions } from "./kit.ts";
import { localWealth } from "./levels.ts";
import type { TownRoad } from "./sheet.ts";
import { storyFor } from "./stories.ts";

const SKILLS = {
  fraud: ["Appeal", "Debate", "Impress", "Insight"],
  theft: ["Acrobatics", "Athletics", "Stealth", "Sleight of Hand"],
};

const rulings = {
  crimeDc: ruling("†", "DC of a crime's checks", z.enum(["easy", "moderate", "hard"]), "moderate"),
  crimeFine: ruling("†", "Largest fine, in W", timesWealth, 8),
  crimeBounty: ruling("†", "Bounty, in W", timesWealth, 2),
  crimePay: ruling("†", "Pay for two, three and four successes, in W", listOf(timesWealth).length(3), [4, 6, 8]),
  crimeWantedHinders: ruling("†", "Being wanted gives disadvantage on crime in that town", z.boolean(), true),
  crimeBestChecks: ruling("†", "An unassigned check goes to the best at it, not the leader", z.boolean(), true),
  crimeSplits: ruling("†", "The party splits the reward, or else the leader takes it", z.boolean(), true),
};

interface Verdict {
  readonly outcome: "caught" | "wanted" | "paid";
  readonly effects: Effect[];
  readonly words: string;
  readonly details: Record<string, Copper>;
}

function bestAt(party: readonly TownRoad[], skill: string): TownRoad {
  const bonus = (who: TownRoad): number => lookUp(who.skills, skill) ?? 0;
  return party.reduce((best, who) => (bonus(who) > bonus(best) ? who : best));
}

function verdictOn(scene: Scene<TownRoad, TownOptions, House & ValuesOf<typeof rulings>>, successes: number): Verdict {
  const { party, house } = scene;
  if (successes === 0) {
    const shares = split(localWealth(scene, house.crimeFine), party.length);
    const fines = party.map((who, index) => Math.min(shares[index] ?? 0, worth(who.coins)));
    const fineCp = fines.reduce((sum, fine) => sum + fine);
    const effects = party.flatMap((who, index) => [payCoins(who, fines[index] ?? 0), put(who, "conditions", ARRESTED)]);
    return {
      outcome: "caught",
      effects,
      words: `caught, fined ${formatMoney(fineCp)} and arrested`,
      details: { fineCp },
    };
  }
  if (successes === 1) {
    const { town = UNNAMED_TOWN } = scene.options;
    const bountyCp = localWealth(scene, house.crimeBounty);
    const effects = party.flatMap((who) => [
      put(who, "conditions", wantedIn(town)),
      addAt(who, "bounties", town, bountyCp / COPPER_IN.gp),
    ]);
    return {
      outcome: "wanted",
      effects,
      words: `wanted, with a bounty of ${formatMoney(bountyCp)}`,
      details: { bountyCp },
    };
  }
  const rewardCp = localWealth(scene, house.crimePay[successes - 2]);
  const paid = house.crimeSplits ? party : [scene.actor];
  const shares = split(rewardCp, paid.length);
  const effects = paid.map((who, index) => gainCoins(who, shares[index] ?? 0));
  return { outcome: "paid", effects, words: `it pays ${formatMoney(rewardCp)}`, details: { rewardCp } };
}

export const crime = activity({
  id: "crime",
  title: "Crime",
  summary: "Attempt a fraud or a theft: four checks, for a reward, a bounty or a cell.",
  rules: [
    "A crime is four checks at the town's moderate† DC. For `fraud` they are Appeal, Debate, Impress and Insight, in that order. For `theft` they are Acrobatics, Athletics, Stealth and Sleight of Hand.",
    "With no successes, the character is `caught`. They are fined 8 W, or all their coins if that is less, and are `arrested`, which bars activities until the GM lifts it†. With one success they are `wanted`. They get a bounty of 2 W†, and disadvantage on crime in that town† until the GM lifts the condition. Two successes pay 4 W, three pay 6 W and four pay 8 W†.",
    "In a party, `assign` says who makes each check. By default† it is whoever is best at that skill. The party splits† one reward or one fine, and if the crime goes wrong, every member is arrested or wanted.",
  ],
  outcomes: ["caught", "wanted", "paid"],
  who: "party",
  place: "town",
  spends: 1,
  options: z.strictObject({
    crime: z
      .enum(["fraud", "theft"])
      .meta({ title: "Crime", description: "Fraud uses social skills, and theft physical ones." }),
    assign: byName(name.meta({ control: "member" }))
      .default({})
      .meta({
        title: "Assign",
        description: "Who makes each check, by the name of the skill. Default: whoever is best at it.",
        advanced: true,
      }),
    ...townOptions,
    ...skillOptions,
  }),
  main: "crime",
  example: { crime: "theft", town: "Fallow", townLevel: 3 },
  rulings,

  quote({ actor, party, house, options }) {
    const skills = SKILLS[options.crime];
    const stray = Object.keys(options.assign).find((skill) => !hasNamed(skills, skill));
    if (stray !== undefined) {
      return refuse("unknown-skill", `A ${options.crime} takes ${listed(skills)}, not ${quoted(stray)}.`, "assign");
    }
    const parts = mapOrRefusal(skills, (skill) => {
      const named = lookUp(options.assign, skill);
      const by = named ? findMember(party, named, "assign") : house.crimeBestChecks ? bestAt(party, skill) : actor;
      return by instanceof Refusal ? by : { skill, by };
    });
    return parts instanceof Refusal ? parts : { parts };
  },

  resolve(play, { parts }) {
    const { party, house, options } = play;
    const wanted = wantedIn(options.town ?? UNNAMED_TOWN);
    const successes = parts.filter(({ skill, by }) => {
      const edge = hasNamed(by.conditions, wanted) && house.crimeWantedHinders ? "disadvantage" : "normal";
      return checkAt(play, house.crimeDc, { skill, by, edge, several: true }).success;
    }).length;
    const { outcome, effects, words, details } = verdictOn(play, successes);
    return {
      outcome,
      effects,
      measures: { successes },
      tell() {
        noteMissing(play, parts);
        const crew = `${namesOf(party)} ${verbFor(party, "attempt")}`;
        return {
          summary: `${storyFor(play.actor, `${options.crime} ${outcome}`)} ${crew} a ${options.crime}${inTown(options)}, passing ${successes} of 4 checks: ${words}.`,
          details: { successes, ...details },
        };
      },
    };
  },
});

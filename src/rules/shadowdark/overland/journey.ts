import type { Chart } from "../../../engine/hex/map.ts";
import { findNamed } from "../../../engine/names.ts";
import { Refusal } from "../../../engine/refusal.ts";
import type { Fields, LinkedInput } from "../../../engine/run/activity.ts";
import { findMember } from "../../common/members.ts";
import { activity } from "../kit.ts";
import { accountOf } from "./account.ts";
import { courseOf, journeyOptions } from "./course.ts";
import { slimTables } from "./encounter-tables.ts";
import { FOOD_RULE } from "./larder.ts";
import { journeyRulings } from "./rulings.ts";
import { Trek } from "./trek.ts";

function slim(linked: LinkedInput, details: Fields): LinkedInput {
  const key = findNamed(Object.keys(linked.options), "map");
  if (key === undefined || !linked.options[key]) return slimTables(linked, details);
  // A map that went unused stays as an empty one, since the summary remarks on it.
  const cut = (details.chart as Chart).map ?? {};
  return slimTables({ ...linked, options: { ...linked.options, [key]: cut } }, details);
}

export const journey = activity({
  id: "journey",
  title: "Journey",
  summary: "Travel hex by hex as a party, with wrong turns, encounters and each day's food.",
  rules: [
    "A hex is 6 miles. Crossing one takes 4 hours `walking`, 2 `mounted` and 1 `sailing`. `difficult` terrain doubles that, and `arduous` takes 8 hours by any method. The party crosses the hex that it is in and then leaves it, so the journey ends on entering the goal. Part of a hex carries over to the next day.",
    "A day has 8 hours of travel. Before each `push` hour after that, everyone checks CON, at DC 9† and 3† more each hour. One failure ends the day†.",
    "An encounter is a 1 on d6‡, checked every 3 hours on the move in `unsafe` land, every 2 in `risky`, every hour in `deadly`, and never in `safe`†. Hours toward the next check carry across hexes and days†. Camp is not checked†. If the house rules have a table for the terrain, it is rolled for what is met.",
    "Unless the land is `familiar`, the `navigator` checks INT at DC 12† on leaving each hex. On a failure the party enters a random one of the six neighbours (d6 clockwise from north, the intended one included†), and heads for its goal from there. Navigation and encounter rolls are for the GM only†.",
    `With \`forage\`, everyone checks INT at DC 12† each evening to find one ration. Food is eaten on every day of the journey, the last included†. ${FOOD_RULE}`,
    "Hexes are named column then row, as in `0305`. They are flat-topped, with even columns half a hex lower†. A `map` gives hexes their own terrain, danger and familiarity, and the route from `from` to `to` is the quickest one. With `hexes`, the goal lies that far due north on an endless map of one terrain.",
    "The journey ends `arrived`; at an `encounter`, with `halt`; when anyone is `dead`; or still `travelling` after 60 days†, or sooner if it has made all the rolls that one request may. An unfinished one returns `details.resume`: send that back as `resume` to go on.",
  ],
  outcomes: ["arrived", "encounter", "dead", "travelling"],
  who: "party",
  journey: { from: "from", to: "to", map: "map", resume: "resume", afresh: "afresh" },
  options: journeyOptions,
  main: "hexes",
  example: { hexes: 4 },
  rulings: journeyRulings,
  minSamples: 150,

  quote({ party, options, house }) {
    const course = courseOf(options, house.lowerColumns);
    if (course instanceof Refusal) return course;
    const { navigator: asked } = course.way;
    const named = asked === undefined ? undefined : findMember(party, asked, "navigator");
    if (named && !(named instanceof Refusal)) return { course, navigator: named };
    // One named only in `resume` may have died or left since.
    if (named && options.navigator) return named;
    return { course, navigator: party.reduce((best, who) => (who.stats.int > best.stats.int ? who : best)) };
  },

  resolve(play, { course, navigator }) {
    if (play.options.map && !course.reader) play.note("A journey by a count of hexes does not use the map.");
    const trek = new Trek(play, course, navigator);
    const outcome = trek.travel();
    return {
      outcome,
      effects: trek.effects,
      time: { days: trek.now.day - course.progress.day },
      // Its options say where it starts, so a second turn would not go on from the first.
      finished: true,
      measures: { days: trek.days.length, rations: trek.larder.eaten },
      tell: () => accountOf(trek, outcome, play.house),
    };
  },
  slim,
});

import { Refusal } from "../../../engine/refusal.ts";
import type { Plan } from "../../../engine/run/activity.ts";
import { findMember } from "../../common/members.ts";
import { activity } from "../kit.ts";
import { accountOf } from "./account.ts";
import { type Course, journeyOptions, plotCourse } from "./course.ts";
import { FOOD_RULE } from "./larder.ts";
import { slimJourney } from "./link.ts";
import { journeyRulings } from "./rulings.ts";
import { Trek } from "./trek.ts";

export const journey = activity({
  id: "journey",
  title: "Journey",
  summary: "Travel hex by hex as a party, with wrong turns, encounters and each day's food.",
  rules: [
    "A hex is 6 miles. Crossing one takes 4 hours `walking`, 2 `mounted` and 1 `sailing`. `difficult` terrain doubles that, and `arduous` takes 8 hours by any method. The party crosses the hex that it is in and then leaves it, so the journey ends on entering the goal. Part of a hex carries over to the next day.",
    "A day has 8 hours of travel, and `push` adds more. Before each extra hour everyone checks CON, at DC 9† for the first and 3† higher for each later one. If anyone fails, the day ends†.",
    "An encounter is a 1 on d6‡, checked every 3 hours on the move in `unsafe` land, every 2 in `risky`, every hour in `deadly`, and never in `safe`†. Hours toward the next check carry across hexes and days†. No check is made in camp†. What the party meets is rolled on the hex's own table. If it has none, the table for its land is used, and then the one for its terrain.",
    "Unless the land is `familiar`, the `navigator` checks INT at DC 12† on leaving each hex. On a failure the party enters a random neighbour, which may be the intended one†, and heads for its goal from there. A d6 picks it, counting clockwise from north. Navigation and encounter rolls are for the GM only†.",
    `With \`forage\`, everyone checks INT at DC 12† each evening to find one ration. The party eats on every day of the journey, including the last†. ${FOOD_RULE}`,
    "Hexes are named column then row, as in `0305` or `C05`. Unless the map says otherwise they are flat-topped, with even columns half a hex lower†. `from` and `to` are hexes or the labels of places on the `map`, and the route is the quickest one. With `hexes`, the goal lies that far due north on an endless map of one terrain. With `direction` the party moves a single hex, and its day ends only once it has travelled 8 hours†.",
    "A hex's `land`† sets its terrain, unless the hex says otherwise. Plains, farmland and coast are `normal`. Forest, jungle, hills, swamp, desert and tundra are `difficult`. Mountains are `arduous`. A lake or a sea can only be sailed. A map can add lands and change these.",
    "A step between two hexes that have a road is `normal`, and needs no navigation check†. Rivers are crossed freely, and are sailed as `normal`†. On a map that has any water, `sailing` keeps to water, rivers and the hexes beside water†. A route never leaves the map to get round water†. If a lost party would stray into a hex that it can't enter, it takes the next one clockwise†.",
    "A request ends when the party has `arrived`, or when anyone is `dead`. With `halt`, it also ends at each `encounter`, and as `stopped` when the party first enters a hex that the GM has marked. It ends as `travelling` after 60 days†, or sooner if it reaches the limit on rolls. To continue an unfinished journey, send its `details.resume` back as `resume`. Each result describes only its own leg. Odds are always for the whole trip, even with `halt`.",
  ],
  outcomes: ["arrived", "encounter", "stopped", "dead", "travelling"],
  asksGm: "always",
  isHeavy: () => true,
  who: "party",
  journey: {
    from: "from",
    to: "to",
    count: "hexes",
    direction: "direction",
    map: "map",
    hoursToday: "hoursToday",
    resume: "resume",
    afresh: "afresh",
    halt: "halt",
  },
  options: journeyOptions,
  main: "hexes",
  example: { hexes: 4 },
  rulings: journeyRulings,
  oddsOptions: { halt: false },
  minSamples: 100,

  quote({ party, options, house }, earlier?: Plan & { course: Course }) {
    const course = earlier?.course ?? plotCourse(options, house);
    if (course instanceof Refusal) return course;
    const { navigator: asked } = course.way;
    const named = asked === undefined ? undefined : findMember(party, asked, "navigator");
    if (named && !(named instanceof Refusal)) return { course, navigator: named };
    // A navigator who is named only in `resume` may have died or left since, so that name is not refused.
    if (named && options.navigator) return named;
    return { course, navigator: party.reduce((best, who) => (who.stats.int > best.stats.int ? who : best)) };
  },

  resolve(play, { course, navigator }) {
    if (play.options.map && !course.progress.mapped) play.note("A journey by a count of hexes does not use the map.");
    const trek = new Trek(play, course, navigator);
    const outcome = trek.travel();
    return {
      outcome,
      effects: trek.effects,
      time: { days: trek.now.day - course.progress.day },
      // The options say where it starts, so `repeat` would make the same journey again instead of continuing it.
      finished: true,
      measures: {
        days: trek.days.length,
        rations: trek.rationsNeeded,
        chanceOfRunningOut: Number(trek.larder.eaten < trek.rationsNeeded),
      },
      tell: () => accountOf(trek, outcome, play.house),
    };
  },
  slim: slimJourney,
});

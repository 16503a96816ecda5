import * as z from "zod";
import { text } from "../../engine/input/fields.ts";
import { skillOptions } from "./checks.ts";
import { DEGREES } from "./degrees.ts";
import { inquire } from "./findings.ts";
import { activity } from "./kit.ts";

export const research = activity({
  id: "research",
  title: "Research",
  summary: "Study something ancient or arcane for three findings, not all of them true.",
  rules: [
    "A Research check into something ancient or arcane yields three findings. None of them is true after a failure. One, two or three† are true after a weak, moderate or strong success. The rest are misleading. The roll and the count are for the GM only†.",
  ],
  outcomes: DEGREES,
  place: "road",
  spends: 1,
  findings: true,
  options: z.strictObject({
    topic: text.optional().meta({ title: "Topic", description: "What is studied." }),
    ...skillOptions,
  }),
  main: "topic",
  example: { topic: "the drowned observatory" },

  resolve: (play) => inquire(play, "Research", `researches ${play.options.topic ?? "old lore"}`),
});

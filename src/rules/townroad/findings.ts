import type { Resolution, Veiled } from "../../engine/run/activity.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import { describeGrade, gradedCheck, type SkillPlay } from "./checks.ts";

const FINDINGS = 3;

/** A check that gives three findings, of which only the GM knows how many are true. `deed` is what the character is seen to do. */
export function inquire(play: SkillPlay, skill: string, deed: string, effects: Effect[] = []): Resolution {
  const { actor, house } = play;
  const secret = house.findingsSecret;
  const grade = gradedCheck(play, { skill, secret });
  const truths = house.trueFindings[grade.degree];
  return {
    outcome: grade.degree,
    effects,
    measures: { trueFindings: truths },
    tell() {
      const seen = `${actor.name} ${deed} and comes away with three findings`;
      const veiled = (): Veiled => ({
        outcome: "findings",
        summary: `${seen}. Only the GM knows how many are true.`,
        details: { findings: FINDINGS },
      });
      return {
        summary: `${seen}: ${truths} true and ${FINDINGS - truths} misleading (${describeGrade(grade)}).`,
        details: { findings: FINDINGS, true: truths, misleading: FINDINGS - truths },
        veiled: secret ? veiled : undefined,
      };
    },
  };
}

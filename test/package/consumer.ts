import { odds, type Roll, resolve } from "interlude-rpg";

const request = { character: { name: "Mira", stats: { int: 14 } }, options: { skill: "Elvish" } };
const result = resolve("shadowdark", "learn", request);

export const rolls: readonly Roll[] = result.rolls;
export const gold: number = result.character.coins.gp;
export const chance: number | undefined = odds("shadowdark", "learn", request).outcomes.success;

// @ts-expect-error: a sheet has no such field.
result.character.gold;
// @ts-expect-error: there is no such rule set.
resolve("chess", "learn", request);

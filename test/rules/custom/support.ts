import { odds, resolve } from "../../../src/index.ts";

const requestFor = (definition, { character = {}, ...rest } = {}) => ({
  character: { name: "Mira", ...character },
  houseRules: { activities: [{ title: "Test", ...definition }] },
  ...rest,
});

export const run = (ruleset, definition, request) => resolve(ruleset, "test", requestFor(definition, request));
export const weigh = (ruleset, definition, request) => odds(ruleset, "test", requestFor(definition, request));

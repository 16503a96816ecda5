// Every rule set. They are offered in the alphabetical order of these names.
export { srd5e } from "./5e/index.ts";
export { shadowdark } from "./shadowdark/index.ts";
export { splat } from "./splat/index.ts";
export { townroad } from "./townroad/index.ts";

import type { CharacterFormat } from "./format.ts";
import { foundryShadowdark } from "./foundry-shadowdark.ts";
import { shadowdarklings } from "./shadowdarklings.ts";

/** The first format that matches a file reads it. */
export const FORMATS: readonly CharacterFormat[] = [shadowdarklings, foundryShadowdark];

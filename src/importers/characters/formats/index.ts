import { beyond } from "./beyond/index.ts";
import { characterBuilder } from "./character-builder.ts";
import type { CharacterFormat } from "./format.ts";
import { foundryDnd4e } from "./foundry/dnd4e.ts";
import { foundryDnd5e } from "./foundry/dnd5e.ts";
import { foundryShadowdark } from "./foundry/shadowdark.ts";
import { shadowdarklings } from "./shadowdarklings.ts";

/** The first format that matches a file reads it. */
export const FORMATS: readonly CharacterFormat[] = [
  shadowdarklings,
  beyond,
  characterBuilder,
  foundryDnd4e,
  foundryDnd5e,
  foundryShadowdark,
];

import { mapField } from "../../engine/hex/schema.ts";
import { MEANINGS } from "../../importers/maps/terrain-words.ts";
import { jsonSchemaOf } from "../../present/catalogue.ts";
import type { Schema } from "../form/schema.ts";

export const MAP_SCHEMA = jsonSchemaOf(mapField) as Schema;

export const WORD_MEANINGS: readonly string[] = MEANINGS;

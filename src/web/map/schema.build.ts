import { mapField } from "../../engine/hex/schema.ts";
import { formSchemaOf } from "../../present/catalogue.ts";
import { type Schema, valueSchemaOf } from "../form/schema.ts";

const { hexes, lands, orientation = {}, shifted = {}, names = {} } = formSchemaOf(mapField).properties ?? {};

export const LAYOUT_SCHEMA: Schema = { properties: { orientation, shifted, names } };
export const HEX_SCHEMA = valueSchemaOf(hexes);
export const LAND_SCHEMA = valueSchemaOf(lands);

import { create } from "../../campaign/overview/operations.ts";
import { OPERATIONS } from "../../campaign/registry.ts";
import { formSchemaOf } from "../../present/catalogue.ts";
import type { Schema } from "../form/schema.ts";

/** Fields that have an editor of their own. */
const NOT_IN_FORMS = ["map", "houseRules"];

/** Route → the JSON Schema of its input. The board's forms are built from these. */
export const INPUTS = Object.fromEntries(
  [...OPERATIONS.values(), { ...create, route: "POST /v1/campaigns" }].flatMap(({ route, input, reads }) => {
    const { properties = {}, required = [] } = formSchemaOf(input);
    const fields = Object.entries(properties).filter(([key]) => !NOT_IN_FORMS.includes(key));
    return reads || !route ? [] : [[route, { properties: Object.fromEntries(fields), required }]];
  }),
) as Record<string, Required<Pick<Schema, "properties" | "required">>>;

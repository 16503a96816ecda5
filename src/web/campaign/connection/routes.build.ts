import { create } from "../../../campaign/overview/operations.ts";
import { OPERATIONS } from "../../../campaign/registry.ts";
import { formSchemaOf } from "../../../present/catalogue.ts";
import { fieldsOf, type Schema } from "../../form/schema.ts";

/** FormValues that have an editor of their own. */
const NOT_IN_FORMS = ["map", "houseRules"];

interface RouteFacts {
  /** It changes nothing, so it can be sent any number of times. */
  reads?: boolean;
  /** Its answer holds a key. The server keeps no such answer, so a retry would act twice. */
  issuesKey?: boolean;
  /** The JSON Schema of each field of its input. */
  fields: Record<string, Schema>;
}

/** What the page needs to know of each operation, by its route. */
export const ROUTES: Record<string, RouteFacts> = Object.fromEntries(
  [...OPERATIONS.values(), { ...create, route: "POST /v1/campaigns" }].flatMap(({ route, input, reads, issuesKey }) => {
    const fields = reads ? [] : fieldsOf(formSchemaOf(input)).filter(([key]) => !NOT_IN_FORMS.includes(key));
    return route ? [[route, { reads, issuesKey, fields: Object.fromEntries(fields) }]] : [];
  }),
);

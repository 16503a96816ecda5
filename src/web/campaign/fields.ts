import type { Schema } from "../form/schema.ts";
import type { RequestFor, Route } from "./connection/client.ts";
import { ROUTES } from "./connection/routes.build.ts";

/** Some fields of an operation's input, each with any changes to how a form shows it. */
export type FieldChoice<R extends Route> = Partial<Record<keyof RequestFor<R>, Schema>>;

/** The schemas of those fields. */
export function fieldsFor<R extends Route>(route: R, chosen: FieldChoice<R>): Record<string, Schema> {
  const declared = ROUTES[route]?.fields ?? {};
  return Object.fromEntries(
    Object.entries<Schema | undefined>(chosen).map(([key, changes]) => [
      key,
      { ...withoutNull(declared[key] ?? {}), ...changes },
    ]),
  );
}

/** Drops null from a union. A form never offers null, because it has a button to remove a value. */
function withoutNull({ anyOf, ...outer }: Schema): Schema {
  const forms = anyOf?.filter(({ type }) => type !== "null");
  return forms?.length === 1 ? { ...forms[0], ...outer } : { ...outer, ...(forms && { anyOf: forms }) };
}

import type * as z from "zod";
import type { Operation } from "./operation.ts";
import * as declared from "./operations.ts";

export type OperationName = keyof typeof declared;
export type RequestOf<Name extends OperationName> = z.input<(typeof declared)[Name]["input"]>;
export type AnswerOf<Name extends OperationName> = ReturnType<(typeof declared)[Name]["run"]>;
type RouteOf<Name extends OperationName> = NonNullable<(typeof declared)[Name]["route"]>;

/** The operations that have a route, by that route. A request includes the parameters of its path and query. */
export type Routes = {
  [Name in OperationName as RouteOf<Name>]: { request: RequestOf<Name>; answer: AnswerOf<Name> };
};

export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(Object.entries(declared));

export function operationNamed(name: string): Operation {
  const found = OPERATIONS.get(name);
  if (!found) throw new Error(`A campaign has no operation "${name}".`);
  return found;
}

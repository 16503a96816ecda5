import type { Operation } from "../../campaign/operation.ts";
import { OPERATIONS } from "../../campaign/registry.ts";
import { BASE } from "./requests.ts";

export interface Route {
  readonly name: string;
  readonly operation: Operation;
  readonly method: string;
  /** With its parameters in braces. */
  readonly path: string;
  /** Those besides the campaign's id. */
  readonly params: readonly string[];
}

export const ROUTES: readonly Route[] = [...OPERATIONS]
  .flatMap(([name, operation]) => {
    const [method, tail] = operation.route?.split(" ") ?? [];
    if (!method || !tail) return [];
    const params = [...tail.matchAll(/\{(\w+)\}/g)].map(([, param = ""]) => param);
    return { name, operation, method, path: `${BASE}/{id}${tail === "/" ? "" : tail}`, params };
  })
  .sort((a, b) => a.path.localeCompare(b.path));

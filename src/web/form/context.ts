import { createContext, type FunctionComponent } from "preact";
import type { Control } from "../../engine/input/fields.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Problem } from "../api.ts";
import type { Schema } from "./schema.ts";

export interface FieldProps {
  schema: Schema;
  label: string;
  /** Its place in the request, as a refusal's `field` gives it. */
  path: string;
  /** What has been typed, which may not fit the schema yet. */
  value: unknown;
  onChange(value: unknown): void;
  required?: boolean;
  /** In a row of a list, where space is short. */
  compact?: boolean;
  /** Its label is for screen readers only. */
  unlabelled?: boolean;
}

export interface FormEnvironment {
  /** Shown beside the field that it names. */
  problem?: Problem;
  /** Where `member` and `sheet:` fields find their names. The first is the actor. */
  party?: readonly Character[];
  /** Inputs that replace the usual ones, by the `control` hint of a schema. */
  controls?: Partial<Record<Control, FunctionComponent<FieldProps>>>;
}

export const FormContext = createContext<FormEnvironment>({});

export function pathTo(path: string, step: string | number): string {
  return path ? `${path}.${step}` : `${step}`;
}

/** Whether the problem is with the field at this path, or with something in it. */
export function isAt(problem: Problem | undefined, path: string): boolean {
  return `${problem?.field}.`.startsWith(`${path}.`);
}

import * as z from "zod";

export const DEGREES = ["failure", "weak", "moderate", "strong"] as const;
export type Degree = (typeof DEGREES)[number];

/** A table with a value for each degree, as a house rule. */
export function byDegree<T extends z.ZodType>(value: T): z.ZodObject<Record<Degree, T>, z.core.$strict> {
  return z.strictObject({
    failure: value.meta({ title: "Failure" }),
    weak: value.meta({ title: "Weak" }),
    moderate: value.meta({ title: "Moderate" }),
    strong: value.meta({ title: "Strong" }),
  });
}

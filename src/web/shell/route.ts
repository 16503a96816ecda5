import { signal } from "@preact/signals";
import { unlessThrown } from "../store/stored.ts";

function stepsOfAddress(): string[] {
  return location.hash
    .split("/")
    .slice(1)
    .map((step) => unlessThrown(() => decodeURIComponent(step)) ?? step);
}

/** The address of a screen: `address("roll", "carouse")` is `#/roll/carouse`. */
export function address(...steps: (string | number)[]): string {
  return ["#", ...steps.map(encodeURIComponent)].join("/");
}

/** The steps of the current address: `#/roll/carouse` gives `["roll", "carouse"]`. */
export const route = signal(stepsOfAddress());

let previous: string | undefined;

addEventListener("hashchange", ({ oldURL }) => {
  previous = oldURL || undefined;
  route.value = stepsOfAddress();
});

/** Leaves a form for the screen that opened it, or for `fallback` if the page was loaded on the form. */
export function goBack(fallback: string): void {
  location.replace(previous ?? fallback);
}

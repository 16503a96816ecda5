import { signal } from "@preact/signals";

function stepsOfAddress(): string[] {
  return location.hash.split("/").slice(1);
}

/** The steps of the address's fragment, as written: `#/campaign/abc` gives `["campaign", "abc"]`. */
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

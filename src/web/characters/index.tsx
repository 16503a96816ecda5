import type { ComponentChildren } from "preact";
import type { ViewProps } from "../shell/view.ts";

export function CharactersView({ ruleset }: ViewProps): ComponentChildren {
  return <p class="card">{ruleset.title}</p>;
}

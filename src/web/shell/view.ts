import type { RulesetEntry } from "../../present/catalogue.ts";

/** What the shell gives each view. */
export interface ViewProps {
  /** The one picked in the masthead. */
  ruleset: RulesetEntry;
  /** The fragment after the view's name, as written: `#/campaign/abc/gm` gives `["abc", "gm"]`. */
  path: readonly string[];
}

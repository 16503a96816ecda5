import type { Endpoint } from "../../http/endpoint.ts";
import { rulesetEntry } from "../../present/catalogue.ts";
import { RULESETS } from "../../rules/index.ts";
import { campaignEndpoints } from "../campaigns/described.ts";
import { importEndpoints } from "../imports.ts";
import { manualPage } from "../manual/page.ts";
import { openApi } from "../openapi/document.ts";
import { generalEndpoints } from "../openapi/operations.ts";
import { renderPage } from "../pages/layout.ts";

/** The texts that describe the API. They never change between requests, so the build writes them once. */
export interface Documents {
  /** JSON. */
  readonly catalogue: string;
  /** JSON. */
  readonly openApi: string;
  /** HTML. */
  readonly manual: string;
}

export function writeDocuments(chatEndpoints: readonly Endpoint[]): Documents {
  const catalogue = RULESETS.map(rulesetEntry);
  const endpoints = [...generalEndpoints, ...importEndpoints, ...campaignEndpoints, ...chatEndpoints];
  return {
    catalogue: JSON.stringify(catalogue),
    openApi: JSON.stringify(openApi(catalogue, endpoints)),
    manual: renderPage(manualPage(catalogue, endpoints)),
  };
}

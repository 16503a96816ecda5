// The types that cross between a campaign and its clients. It holds no code, so the page can import it.
export type { CampaignFile } from "./backup/file.ts";
export type * from "./contract/entries.ts";
export type * from "./contract/views.ts";
export type { Created } from "./overview/operations.ts";
export type { Routes } from "./registry.ts";

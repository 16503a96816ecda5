// What crosses between a campaign and its clients. Types only, so that a browser can import it.
export type * from "./contract/entries.ts";
export type * from "./contract/operations.ts";
export type * from "./contract/requests.ts";
export type * from "./contract/views.ts";

import { DurableObject } from "cloudflare:workers";

export class Campaign extends DurableObject {}

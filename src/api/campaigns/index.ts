import { Hono } from "hono";
import type { App } from "../../env.ts";
import type { Operation } from "../openapi/operation.ts";

export const campaigns = new Hono<App>();

export const campaignOperations: readonly Operation[] = [];

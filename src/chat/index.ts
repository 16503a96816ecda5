import { Hono } from "hono";
import type { Operation } from "../api/openapi/operation.ts";
import type { App } from "../env.ts";

export const chat = new Hono<App>();

export const chatOperations: readonly Operation[] = [];

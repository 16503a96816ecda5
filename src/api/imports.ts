import { Hono } from "hono";
import type { App } from "../env.ts";
import type { Operation } from "./openapi/operation.ts";

export const imports = new Hono<App>();

export const importOperations: readonly Operation[] = [];

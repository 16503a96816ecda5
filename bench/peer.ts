import { DurableObject } from "cloudflare:workers";
import { Hono } from "hono";

/** The least that a Durable Object can do for a write. */
export class OneInsert extends DurableObject {
  constructor(state: DurableObjectState, env: Cloudflare.Env) {
    super(state, env);
    state.storage.sql.exec("CREATE TABLE IF NOT EXISTS log (id INTEGER PRIMARY KEY, body TEXT)");
  }

  insert(body: string): string {
    this.ctx.storage.sql.exec("INSERT INTO log (body) VALUES (?)", body);
    return body;
  }
}

let stored: unknown;

export default new Hono<{ Bindings: { LOG: DurableObjectNamespace<OneInsert> } }>()
  .post("/echo", async (c) => c.json(await c.req.json()))
  .put("/stored", async (c) => {
    stored = await c.req.json();
    return c.body(null);
  })
  .post("/stored", (c) => c.req.json().then(() => c.json(stored)))
  .post("/insert", async (c) => c.text(await c.env.LOG.getByName("log").insert(await c.req.text())));

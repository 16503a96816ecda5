// Local mocks of the four platforms. Each enforces the limits that its vendor publishes, and knows who can see what.
import { newCampaign } from "../campaign.ts";
import { approveLink } from "../chat-table.ts";
import { BINDINGS, useSharedWorker } from "../worker.ts";
import { Discord } from "./discord.ts";
import { MATTERMOST_URL, Mattermost } from "./mattermost.ts";
import type { Room } from "./room.ts";
import { Slack } from "./slack.ts";
import { Telegram } from "./telegram.ts";

export const ROOMS = { discord: Discord, slack: Slack, telegram: Telegram, mattermost: Mattermost };

/** The settings that a host can leave out. */
const OPTIONAL_SETTINGS = { TELEGRAM_BOT_TOKEN: "1:token", MATTERMOST_URL };

// The Worker, with a route that waits for its background work. A channel is slow to answer while `isSlow` is set.
const WATCHED = `
import app, { HeavyWork as Real } from "./worker.js";
export * from "./worker.js";
let working = 0;
const slowly = (namespace) => ({
  getByName: (name) => new Proxy({}, {
    get: (_, method) => async (...given) => {
      if (method === "link") await scheduler.wait(2000);
      return namespace.getByName(name)[method](...given);
    },
  }),
});
export class HeavyWork extends Real {
  constructor(ctx, env) {
    super(ctx, env);
    const waitUntil = ctx.waitUntil.bind(ctx);
    ctx.waitUntil = (work) => {
      working++;
      waitUntil(work.finally(() => working--));
    };
    this.channels = env.CHANNELS;
  }
  fetch(request) {
    this.env = { ...this.env, CHANNELS: isSlow ? slowly(this.channels) : this.channels };
    return super.fetch(request);
  }
}
export default {
  async fetch(request, env, ctx) {
    const { pathname, search } = new URL(request.url);
    if (pathname === "/slow") return Response.json((isSlow = search === "?on"));
    if (pathname === "/settled") {
      while (working > 0) await scheduler.wait(2);
      return new Response();
    }
    return app.fetch(request, env, ctx);
  },
};`;

const rooms: Room[] = [];

async function outboundService(request) {
  const body = JSON.parse((await request.text()) || "{}");
  for (const room of rooms) {
    const response = await room.receive(request.method, new URL(request.url), body);
    if (response) return response;
  }
  return new Response("No mock knows that address.", { status: 400 });
}

const ONLY_SECRETS = { bindings: BINDINGS, wrapper: WATCHED, outboundService };
const EVERY_SETTING = { ...ONLY_SECRETS, bindings: { ...BINDINGS, ...OPTIONAL_SETTINGS } };

/** A Worker whose calls go to the mocks. */
export function usePlatforms({ onlySecrets = false } = {}) {
  const worker = useSharedWorker(onlySecrets ? ONLY_SECRETS : EVERY_SETTING);

  function room(platform: string): Room {
    rooms.unshift(new ROOMS[platform](worker));
    return rooms[0];
  }

  /** A new campaign in a new channel. Sam is its GM. Ann and Bo have joined, with a character for each sheet given. */
  async function table(platform: string, ruleset = "shadowdark", ...sheets: object[]) {
    const channel = room(platform);
    const [sam, ann, bo] = ["Sam", "Ann", "Bo"].map((name) => channel.enter(name));
    const { gm } = await newCampaign(worker, ruleset);
    await approveLink(gm, await sam.type(`link ${(await gm.post("/chat/code")).code}`));
    for (const player of [ann, bo]) await player.type("join");
    for (const [seat, character] of sheets.entries())
      await gm.post("/characters", { character, owner: seat === 0 ? "Ann" : "Bo" });
    return { room: channel, gm, sam, ann, bo };
  }

  return { worker, room, table };
}

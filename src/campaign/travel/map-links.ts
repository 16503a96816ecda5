// A map's links, and the addresses of its pictures. Chat tools fetch those without a key.
import * as z from "zod";
import { counted } from "../../engine/words.ts";
import type { MapView } from "../../present/map/svg.ts";
import { characterField, findCharacter } from "../characters/find.ts";
import { hashOf, newKey, newLinkCode } from "../keys.ts";
import { entryFor } from "../log/entry-view.ts";
import { ofEntry } from "../log/find.ts";
import { tokenOf } from "../log/link.ts";
import { operation, type Reader } from "../operation.ts";
import { BROKEN_LINK, conflict, forbidden } from "../refusals.ts";
import type { Store } from "../storage/store.ts";
import { NO_MAP } from "./fog.ts";
import { hexSeenBy, legViewFor, mapViewFor } from "./map-view.ts";

const HOUR = 3_600_000;
/** The GM's link shows secrets, so it stops working within this many hours. */
const SECRET_LINK_HOURS = 2;
const SIGNING_KEY = "mapLinkKey";

/** A campaign has this key once its GM has asked for a link. */
function signingKeyIn({ secrets }: Store): string | undefined {
  const key = secrets.get(SIGNING_KEY);
  return typeof key === "string" ? key : undefined;
}

/** The code of the GM's link that works until this hour. */
function secretCode(key: string, expiry: number): string {
  return BigInt(`0x${hashOf(`${expiry} ${key}`)}`)
    .toString(36)
    .slice(-12);
}

function secretToken({ store, now }: Reader): string {
  const stored = signingKeyIn(store);
  const key = stored ?? newKey();
  if (!stored) store.secrets.set(SIGNING_KEY, key);
  const expiry = Math.floor(now / HOUR) + SECRET_LINK_HOURS;
  return tokenOf(store.id, secretCode(key, expiry), expiry);
}

function playersToken({ id, meta }: Store): string {
  const stored = meta.get("mapCode");
  const code = stored ?? newLinkCode();
  if (!stored) meta.set("mapCode", code);
  return tokenOf(id, code, 0);
}

/** Chat tools keep a picture by its address, so the address changes whenever the picture does. */
export function pictureAddress(link: string, view: MapView, near?: string): string {
  const query = new URLSearchParams({ ...(near && { near }), v: hashOf(JSON.stringify(view)).slice(0, 8) });
  return `${link}/map.png?${query}`;
}

export const mapLink = operation({
  who: "member",
  route: "POST /map/link",
  summary: "Get a link that shows the players' map to anyone who has it",
  answer: "The `link`, and the address of its `picture`, a PNG. Both always show the map as it is now.",
  input: z.strictObject({
    character: characterField.optional().meta({ title: "Character", description: "The picture is cropped to them." }),
    secret: z
      .boolean()
      .default(false)
      .meta({
        title: "The GM's map",
        description: `The link shows the whole map, and works for at most ${counted(SECRET_LINK_HOURS, "hour")}.`,
      }),
  }),
  example: {},
  run(call, { character, secret }) {
    const { store, origin } = call;
    if (secret && !call.seesSecrets) throw forbidden("gm-only", "Only the GM can see the whole map.");
    if (!store.map) throw NO_MAP;
    const reader = { ...call, seesSecrets: secret };
    const view = mapViewFor(reader);
    if (!view.map) throw conflict("no-map", "The GM has revealed none of the map yet.");
    const link = `${origin}/m/${secret ? secretToken(call) : playersToken(store)}`;
    const near = character && hexSeenBy(reader, findCharacter(call, character, "character"));
    return { link, picture: pictureAddress(link, view, near) };
  },
});

export interface LinkedMap {
  readonly campaign: string;
  readonly isSecret: boolean;
  readonly view: MapView;
}

export const linkedMap = operation({
  who: "anyone",
  summary: "Read the map behind its link",
  input: z.strictObject({ code: z.string(), expiry: z.int() }),
  reads: true,
  run(call, { code, expiry }): LinkedMap {
    const { store, now } = call;
    const key = signingKeyIn(store);
    const isSecret = key !== undefined && now < expiry * HOUR && code === secretCode(key, expiry);
    if (!isSecret && code !== store.meta.get("mapCode")) throw BROKEN_LINK;
    const view = mapViewFor({ ...call, seesSecrets: isSecret });
    if (!view.map) throw BROKEN_LINK;
    return { campaign: store.state.get("policy").name, isSecret, view };
  },
});

export const linkedLeg = operation({
  who: "anyone",
  summary: "Read the players' map of the journey behind an entry's link",
  input: ofEntry.extend({ code: z.string() }),
  reads: true,
  run(call, { entry: id, code }): MapView {
    const reader = { ...call, seesSecrets: false };
    const stored = call.store.entries.get(id);
    if (stored?.code !== code) throw BROKEN_LINK;
    const shown = entryFor(reader, stored);
    if (!shown.picture) throw BROKEN_LINK;
    const isOnMap = stored.details?.chart?.map && call.store.map;
    return isOnMap ? legViewFor(reader, stored) : { ...shown.details?.chart };
  },
});

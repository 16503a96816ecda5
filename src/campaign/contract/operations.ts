import type { Fields } from "../../engine/run/activity.ts";
import type { Odds } from "../../engine/run/odds.ts";
import type { ActionAnswer, Entry, LogPage, Tally } from "./entries.ts";
import type * as Request from "./requests.ts";
import type { CampaignView, CharacterView, Member, Overview, Place, Role, Settings } from "./views.ts";

type Nothing = Record<never, never>;
type OfCharacter<More = Nothing> = { characterId: string } & More;
type OfMember<More = Nothing> = { memberId: string } & More;
type OfEntry<More = Nothing> = { entry: number } & More;

/**
 * Name → [route under /v1/campaigns/{id}, request, answer]. A route's parameters and query are part of its request.
 *
 * Besides these: POST /v1/campaigns (`CreateRequest` → `Created`), POST /v1/campaigns/import (`CampaignFile` →
 * `Created`), GET /live (`LiveMessage`), GET /activities (`{ activities }`: the custom ones, as catalogue entries),
 * the files GET /export, /log.csv and /recap.md, and GET /e/{token}.
 */
export interface Operations {
  view: ["GET /", Nothing, CampaignView];
  deleteCampaign: ["DELETE /", Nothing, { deleted: true }];
  settings: ["GET /settings", Nothing, Settings];
  changeSettings: ["PATCH /settings", Request.SettingsRequest, Entry];
  importPart: ["POST /import", Request.ImportPart, Request.ImportProgress];

  invitation: ["GET /invite", Nothing, Pick<Overview, "name" | "ruleset">];
  replaceInvite: ["POST /invite", Nothing, { inviteKey: string }];
  join: ["POST /players", { name: string }, { id: string; playerKey: string }];
  addMember: ["POST /members", { name: string; role?: Role }, Member & { key: string }];
  changeMember: ["PATCH /members/{memberId}", OfMember<{ name?: string; role?: Role }>, Entry];
  replaceKey: ["POST /members/{memberId}/key", OfMember, Member & { key: string }];
  removeMember: ["DELETE /members/{memberId}", OfMember, Entry & { inviteKey: string }];

  addCharacter: ["POST /characters", { character: Fields; owner?: string }, Request.CharacterAnswer];
  character: ["GET /characters/{characterId}", OfCharacter, CharacterView];
  editCharacter: ["PATCH /characters/{characterId}", OfCharacter<{ character: Fields }>, Request.CharacterAnswer];
  replaceCharacter: ["PUT /characters/{characterId}", OfCharacter<{ character: Fields }>, Request.CharacterAnswer];
  importCharacter: [
    "POST /characters/{characterId}/import",
    OfCharacter<{ character: Fields }>,
    Request.CharacterAnswer,
  ];
  /** The GM hands it to `owner`; a player asks for it. */
  assignCharacter: ["POST /characters/{characterId}/owner", OfCharacter<{ owner?: string }>, Entry];
  retireCharacter: ["POST /characters/{characterId}/retire", OfCharacter<{ retired?: boolean }>, Entry];

  openDowntime: ["POST /downtime", Request.DowntimeRequest, Entry];
  endDowntime: ["POST /downtime/end", { characters?: string[] }, Entry];
  move: ["POST /place", { place: Place; characters?: string[] }, Entry];

  act: ["POST /actions", Request.ActionRequest, ActionAnswer];
  odds: ["POST /odds", Request.ActionRequest, Odds];
  joinAction: ["POST /actions/join", OfEntry<{ character?: string }>, Entry];
  roll: ["POST /roll", { notation: string; note?: string; secret?: boolean; faces?: number[] }, Entry];
  give: ["POST /gifts", Request.GiftRequest, Entry];
  shareProject: ["POST /projects", Request.ShareRequest, Entry];
  dropProject: ["POST /projects/drop", { name: string }, Entry];

  approve: ["POST /approve", Request.ApproveRequest, ActionAnswer];
  decline: ["POST /decline", OfEntry<{ reason?: string }>, Entry];
  /** These three answer with the entry named. */
  undo: ["POST /undo", OfEntry<{ reason?: string }>, Entry];
  reveal: ["POST /reveal", OfEntry, Entry];
  writeFindings: ["POST /findings", OfEntry<{ findings: string[] }>, Entry];

  log: ["GET /log", Request.LogRequest, LogPage];
  entry: ["GET /log/{entry}", OfEntry, Entry];
  tally: ["GET /tally", Nothing, Tally];
}

export type OperationName = keyof Operations;
export type RouteOf<Name extends OperationName> = Operations[Name][0];
export type RequestOf<Name extends OperationName> = Operations[Name][1];
export type AnswerOf<Name extends OperationName> = Operations[Name][2];

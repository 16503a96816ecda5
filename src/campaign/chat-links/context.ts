import * as z from "zod";
import type { Named } from "../../engine/names.ts";
import { fold, nameOf } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { controls } from "../characters/find.ts";
import { activeCharacters } from "../characters/groups.ts";
import type { Ref } from "../contract/entries.ts";
import type { CharacterView, Member } from "../contract/views.ts";
import type { Call } from "../operation.ts";
import { operation } from "../operation.ts";
import { lifeOf, refOf } from "../state.ts";
import { journeyIdOf } from "../travel/whereabouts.ts";
import type { ChatPerson } from "./contract.ts";
import { controlOf } from "./full-names.ts";
import { identityOf, peopleNear } from "./links.ts";
import { namedOrOwn } from "./sheets.ts";

const MAX_SUGGESTIONS = 25;

/** What chat must know of a campaign to understand a line, and to mention whoever an entry waits for. */
export interface ChatContext {
  /** Absent if the caller has not joined. */
  readonly you?: Member;
  readonly day: number;
  /** The newest entry's id. */
  readonly head: number;
  readonly hasMap: boolean;
  readonly characters: readonly (Ref & Pick<CharacterView, "owner" | "life" | "party" | "journeyId">)[];
  readonly parties: readonly Ref[];
  /** The linked accounts in the caller's server or workspace. */
  readonly people: readonly ChatPerson[];
  /** Without the price list and the tables, which are large and are not needed to read a line. */
  readonly houseRules: Fields;
}

function isBulky({ rulings }: Ruleset, key: string): boolean {
  return ["prices", "table"].includes(controlOf(rulings[key]?.schema) ?? "");
}

export const chatContext = operation({
  who: "identity",
  summary: "Read what chat needs to understand a line",
  input: z.strictObject({}),
  reads: true,
  run(call): ChatContext {
    const { store, member } = call;
    const { state, ruleset } = store;
    return {
      you: member,
      day: state.get("calendar").day,
      head: store.entries.head,
      hasMap: state.get("map") !== null,
      characters: state.characters().map((character) => ({
        ...refOf(character),
        owner: character.owner,
        life: lifeOf(character),
        party: character.party,
        journeyId: journeyIdOf(character),
      })),
      parties: state.parties().map(({ id, name }) => ({ id, name })),
      people: peopleNear(store, identityOf(call)),
      houseRules: Object.fromEntries(Object.entries(state.get("houseRules")).filter(([key]) => !isBulky(ruleset, key))),
    };
  },
});

function namesIn(call: Call, control: string, who: string | undefined, own: boolean): readonly Named[] {
  const { state, house } = call.store;
  if (control === "member")
    return activeCharacters(call, (character) => !own || controls(call.member, character)).map(refOf);
  if (control === "for-sale") return (house.prices ?? []) as Item[];
  const field = control.replace("sheet:", "");
  const held: unknown = Reflect.get(namedOrOwn(call, who).sheet, field);
  const shared = field === "projects" ? state.projects().filter(({ finished, hidden }) => !finished && !hidden) : [];
  return [
    ...(isRecord(held) ? Object.keys(held) : Array.isArray(held) ? held : []),
    ...shared.map(({ project }) => project),
  ];
}

export const namesFor = operation({
  who: "member",
  summary: "Suggest names that hold what has been typed so far",
  input: z.strictObject({
    control: z.string(),
    typed: z.string(),
    character: z.string().optional(),
    own: z.boolean().default(false),
  }),
  reads: true,
  run(call, { control, typed, character, own }) {
    const at = (each: string): number => fold(each).indexOf(fold(typed));
    const names = namesIn(call, control, character, own).map(nameOf);
    return names
      .filter((each) => at(each) >= 0)
      .sort((a, b) => at(a) - at(b))
      .slice(0, MAX_SUGGESTIONS);
  },
});

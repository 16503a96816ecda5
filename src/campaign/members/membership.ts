import { allNamed, fold } from "../../engine/names.ts";
import { malformed } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import type { Member, Role } from "../contract.ts";
import { hashOf, newId, newKey } from "../keys.ts";
import { writeEntry } from "../log/write.ts";
import type { Call } from "../operation.ts";
import { conflict, notFound } from "../refusals.ts";
import type { Store } from "../storage/store.ts";

const NAME_TAKEN = "name-taken";
const GM_TITLE = /^(?:the)?(?:gm|dm|gamemaster|dungeonmaster)$/;

/** Returns a name without case, accents, spaces, punctuation or invisible characters. */
function lettersOf(name: string): string {
  return fold(name).replace(/[\p{P}\p{Default_Ignorable_Code_Point}]/gu, "");
}

export function findMember({ members }: Store, typed: string, field: string): Member {
  const known = members.get(typed);
  const [found, namesake] = known ? [known] : allNamed(members.all(), typed);
  if (namesake) throw malformed("ambiguous-member", `Several members are called ${quoted(typed)}. Give an id.`, field);
  if (!found) throw notFound("member", `This campaign has no member ${quoted(typed)}.`, field);
  return found;
}

/** The log shows members by name, so a name that could be read as someone else's is refused. */
export function checkMemberName({ members }: Store, { id, name, role }: Member, advice = "Choose another name."): void {
  const namesake = members.all().find((other) => other.id !== id && lettersOf(other.name) === lettersOf(name));
  if (namesake) {
    throw conflict(NAME_TAKEN, `The campaign already has a member called ${namesake.name}. ${advice}`, "name");
  }
  if (role === "player" && GM_TITLE.test(lettersOf(name))) {
    throw conflict(NAME_TAKEN, `Only a GM can be called ${quoted(name)}. Choose another name.`, "name");
  }
}

/** Adds a member and writes an entry that says so. The member has no key or chat account yet. */
export function enrol(call: Call<Member | undefined>, name: string, role: Role, ifNameTaken?: string): Member {
  const member = { id: newId("m"), name, role };
  checkMemberName(call.store, member, ifNameTaken);
  call.store.members.add([member]);
  const summary = `${name} joins as ${role === "gm" ? "a GM" : "a player"}.`;
  writeEntry({ ...call, member: call.member ?? member }, { kind: "people", title: "New member", summary });
  return member;
}

/** Makes a new invite key. The previous one stops working. */
export function issueInvite({ meta }: Store): string {
  const key = newKey();
  meta.set("inviteHash", hashOf(key));
  return key;
}

import { sameName } from "../../engine/names.ts";
import { malformed } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import type { Member, Role } from "../contract.ts";
import { hashOf, newId, newKey } from "../keys.ts";
import { record } from "../log/ledger.ts";
import type { Call } from "../operation.ts";
import { stop, unknown } from "../refusals.ts";
import type { Store } from "../storage/store.ts";

export function findMember({ members }: Store, typed: string, field: string): Member {
  const known = members.get(typed);
  const [found, namesake] = known ? [known] : members.all().filter((member) => sameName(member, typed));
  if (namesake) stop(malformed("ambiguous-member", `Several members are called ${quoted(typed)}. Give an id.`, field));
  return found ?? stop(unknown("member", `This campaign has no member ${quoted(typed)}.`, field));
}

/** Adds a member, as yet with no key or identity, and records it. */
export function enrol(call: Call<Member | undefined>, name: string, role: Role): Member {
  const member = { id: newId("m"), name, role };
  call.store.members.add([member]);
  const summary = `${name} joins as ${role === "gm" ? "a GM" : "a player"}.`;
  record({ ...call, member: call.member ?? member }, { kind: "people", title: "New member", summary });
  return member;
}

/** The invite before it stops working. */
export function issueInvite({ meta }: Store): string {
  const key = newKey();
  meta.set("inviteHash", hashOf(key));
  return key;
}

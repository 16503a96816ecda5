import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { GM_ONLY } from "../access.ts";
import { declineEntry } from "../approvals/requests.ts";
import type { Entry, Member } from "../contract.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { role } from "../state.ts";
import { checkMemberName, enrol, findMember, issueInvite } from "./membership.ts";

const ofMember = z.strictObject({ memberId: name.meta({ title: "Member", description: "A member's id or name." }) });
const memberName = name.meta({ title: "Name", description: "It must differ from every other member's name." });
const memberRole = role.meta({ title: "Role", description: "A GM sees every secret and can change everything." });

function writeMemberEntry(call: Call, title: string, summary: string): Entry {
  return writeEntry(call, { kind: "people", title, summary });
}

function keepOneGm({ store }: Call, leaving: Member): void {
  if (store.members.all().some(({ id, role }) => role === "gm" && id !== leaving.id)) return;
  throw conflict("last-gm", `${leaving.name} is the only GM. Add another first.`);
}

export const invitation = operation({
  who: "invitee",
  route: "GET /invite",
  summary: "See what an invite is for",
  answer: "The campaign's name and rule set.",
  input: z.strictObject({}),
  reads: true,
  run: ({ store }) => ({ name: store.state.get("policy").name, ruleset: store.ruleset.id }),
});

export const join = operation({
  who: "invitee",
  route: "POST /players",
  summary: "Join as a player",
  answer: "The player's id, and their key, which is shown only this once.",
  input: z.strictObject({ name: memberName }),
  example: { name: "Sam" },
  issuesKey: true,
  run(call, input) {
    const { id } = enrol(call, input.name, "player");
    return { id, playerKey: call.store.members.issueKey(id) };
  },
});

export const replaceInvite = operation({
  who: "gm",
  route: "POST /invite",
  summary: "Replace the invite",
  answer: "The new invite key.",
  input: z.strictObject({}),
  issuesKey: true,
  run(call) {
    writeMemberEntry(call, "New invite", `${call.member.name} replaces the invite.`);
    return { inviteKey: issueInvite(call.store) };
  },
});

export const addMember = operation({
  who: "gm",
  route: "POST /members",
  summary: "Add a player or a co-GM",
  answer: "The member, with their key.",
  input: z.strictObject({ name: memberName, role: memberRole.default("player") }),
  example: { name: "Noor", role: "gm" },
  issuesKey: true,
  run(call, input) {
    const member = enrol(call, input.name, input.role);
    return { ...member, key: call.store.members.issueKey(member.id) };
  },
});

export const changeMember = operation({
  who: "gm",
  route: "PATCH /members/{memberId}",
  summary: "Rename a member, or change their role",
  answer: "Its entry.",
  input: ofMember.extend({ name: memberName.optional(), role: memberRole.optional() }),
  example: { role: "gm" },
  run(call, input) {
    const before = findMember(call.store, input.memberId, "memberId");
    const after = { id: before.id, name: input.name ?? before.name, role: input.role ?? before.role };
    if (after.role === "player") keepOneGm(call, before);
    if (after.name !== before.name) checkMemberName(call.store, after);
    call.store.members.change(after);
    if (after.role !== before.role) call.store.notices.push({ dismissed: before.id, stays: true });
    return writeMemberEntry(
      call,
      "Member changed",
      `${before.name} is now ${after.name}, ${after.role === "gm" ? "a GM" : "a player"}.`,
    );
  },
});

export const replaceKey = operation({
  who: "member",
  route: "POST /members/{memberId}/key",
  summary: "Replace a key: your own or, as the GM, anyone's",
  answer: "The member, with their new key. If it is your own, the old one works until you first use this.",
  input: ofMember,
  issuesKey: true,
  run(call, { memberId }) {
    const member = findMember(call.store, memberId, "memberId");
    if (call.member.role !== "gm" && member.id !== call.member.id) throw GM_ONLY;
    writeMemberEntry(call, "New key", `${member.name} gets a new key.`);
    const former = member.id === call.member.id && "key" in call.caller ? call.caller.key : undefined;
    return { ...member, key: call.store.members.issueKey(member.id, former) };
  },
});

export const recover = operation({
  who: "host",
  route: "POST /recover",
  summary: "Issue a new key to a GM who has lost theirs",
  answer: "The GM, with their new key. The log says that the host issued it.",
  input: z.strictObject({
    gm: name.optional().meta({ title: "GM", description: "A GM's id or name. Default: the first." }),
  }),
  example: {},
  issuesKey: true,
  run(call, { gm }) {
    const { members } = call.store;
    const member =
      gm === undefined ? members.all().find((each) => each.role === "gm") : findMember(call.store, gm, "gm");
    if (member?.role !== "gm") throw conflict("not-a-gm", `${member?.name} is not a GM.`, "gm");
    const summary = `Whoever hosts this server issues a new key to ${member.name}.`;
    writeEntry({ ...call, member }, { kind: "people", title: "Key recovered", summary });
    return { ...member, key: members.issueKey(member.id) };
  },
});

export const removeMember = operation({
  who: "gm",
  route: "DELETE /members/{memberId}",
  summary: "Remove a member, whose characters stay for the GM to run or hand on",
  answer: "Its entry, with a new `inviteKey`. The old invite stops working, so the member cannot rejoin with it.",
  input: ofMember,
  issuesKey: true,
  run(call, { memberId }) {
    const { store } = call;
    const member = findMember(store, memberId, "memberId");
    keepOneGm(call, member);
    for (const stored of store.entries.pendingOf(member.id)) declineEntry(call, stored, `${member.name} has left.`);
    store.members.remove(member.id);
    store.notices.push({ dismissed: member.id });
    const entry = writeMemberEntry(
      call,
      "Member removed",
      `${member.name} leaves the campaign, and the invite is replaced.`,
    );
    return { ...entry, inviteKey: issueInvite(store) };
  },
});

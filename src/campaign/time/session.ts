import * as z from "zod";
import { count, listOf, longText, price } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { sameName } from "../../engine/names.ts";
import { refuse } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { gainItem } from "../../engine/sheet/effects.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { copper, formatMoney } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import { itemField, playWithoutDice, readItems, withEffects } from "../characters/effects.ts";
import { characterField, findActive, save } from "../characters/find.ts";
import { describeGroup, findGroup, groupFields } from "../characters/groups.ts";
import { record } from "../log/ledger.ts";
import type { Call } from "../operation.ts";
import { operation } from "../operation.ts";
import { characterHolder, STASH, sharedPartyOf, stashHolder } from "../parties/stash.ts";
import type { CharacterState } from "../state.ts";
import { isKeyOf, refOf } from "../state.ts";
import { downtimeFields, stageDowntime } from "./downtime.ts";
import { dayOf, withDowntimeEnded } from "./schedule.ts";

const loot = itemField.extend({
  to: characterField.optional().meta({ title: "For", description: "Default: the stash." }),
});

/** Stages the loot. Returns a phrase for each place that it went to. */
function handOutLoot(call: Call, group: readonly CharacterState[], lines: readonly z.output<typeof loot>[]): string[] {
  const shares = new Map<string | undefined, Fields[]>();
  for (const { to, ...item } of lines) {
    const id = to === undefined || sameName(to, STASH) ? undefined : findActive(call, to, "items").id;
    shares.set(id, [...(shares.get(id) ?? []), item]);
  }
  return [...shares].map(([id, typed]) => {
    const items = readItems(call.store, typed);
    const holder =
      id === undefined
        ? stashHolder(call.store, sharedPartyOf(call.store, group)?.id)
        : characterHolder(call, findActive(call, id, "items"));
    holder.save(
      withEffects(
        call.store.ruleset,
        holder.sheet,
        items.map((item) => gainItem(holder.sheet, item)),
      ),
    );
    return `${listed(items.map(describeItem))} to ${holder.name}`;
  });
}

export const endSession = operation({
  who: "gm",
  route: "POST /sessions",
  summary: "End a session: XP, coins, loot, a note and the next downtime, as one entry",
  answer: "Its entry. One undo takes it all back.",
  input: z.strictObject({
    ...groupFields,
    xp: count.default(0).meta({ title: "XP", description: "For each." }),
    coins: price.optional().meta({ title: "Coins", description: "Split evenly." }),
    items: listOf(loot, LIMITS.lines).default([]).meta({ title: "Loot" }),
    note: longText.optional().meta({ title: "What happened", description: "It goes into the log and the recap." }),
    downtime: z.strictObject(downtimeFields).optional().meta({ title: "Downtime that follows" }),
  }),
  example: { xp: 3, coins: "120 gp", items: [{ name: "Silver idol", cost: "80 gp" }], downtime: { days: 7 } },
  run(call, { xp, coins = 0, items, note, downtime, ...who }) {
    const { store } = call;
    const group = findGroup(call, who);
    if (group.length === 0) throw refuse("nobody", "No character is in play.");
    const lastDay = Math.max(...group.map((character) => dayOf(store, character)));

    const awarded = playWithoutDice(
      store,
      "award",
      group.map(({ sheet }) => sheet),
      { xp, coins },
    );
    for (const [index, character] of group.entries())
      save(call, withDowntimeEnded({ ...character, sheet: awarded.party[index] as Character }));
    const handedOut = handOutLoot(call, group, items);
    const changed = store.state
      .stagedKeys()
      .flatMap((key) => (isKeyOf("character", key) && store.state.get(key)) || []);
    const opened =
      downtime && stageDowntime(call, findGroup(call, { characters: group.map(({ id }) => id) }), downtime);

    const gains = [xp > 0 && `${xp} XP each`, copper(coins) > 0 && `${formatMoney(copper(coins))} to share`].filter(
      (gain) => gain !== false,
    );
    const sentences = [
      `The session ends for ${describeGroup(group)}${gains.length > 0 ? `, with ${listed(gains)}` : ""}.`,
      handedOut.length > 0 && `Loot: ${handedOut.join("; ")}.`,
      ...group
        .slice(0, LIMITS.party)
        .map(({ sheet }, index) => store.ruleset.remark?.(sheet, awarded.party[index] as Character, store.house)),
      opened?.summary,
    ];
    return record(call, {
      kind: "session",
      title: "End of session",
      summary: sentences.filter(Boolean).join(" "),
      characters: changed.map(refOf),
      day: opened?.firstDay ?? lastDay,
      changes: opened?.changes,
      note,
      time: downtime && { days: downtime.days },
    });
  },
});

import assert from "node:assert/strict";
import { answerCommand } from "../../src/chat/command-route.ts";
import { facesFit, formulaOf } from "../../src/engine/dice/notation.ts";
import { mapField } from "../../src/engine/hex/schema.ts";
import { orThrow, Refusal } from "../../src/engine/refusal.ts";
import { freeRoll } from "../../src/engine/run/free-roll.ts";
import type { Ruleset } from "../../src/engine/run/ruleset.ts";
import { play } from "../../src/engine/run/run.ts";
import { readItem } from "../../src/engine/sheet/item-text.ts";
import { bundleIn } from "../../src/engine/sheet/items.ts";
import { formatMoney, readMoney } from "../../src/engine/sheet/money.ts";
import { importFile } from "../../src/importers/files.ts";
import { importCharacter, importPrices, importTable } from "../../src/importers/index.ts";
import { importMap } from "../../src/importers/maps/import.ts";
import { importRoster } from "../../src/importers/roster/import.ts";
import { answer, answerRoll } from "../../src/links/answers.ts";
import { seal, unseal } from "../../src/links/envelope.ts";
import { replay } from "../../src/links/replay.ts";
import { srd5e } from "../../src/rules/5e/index.ts";
import { findRuleset, requestFor } from "../../src/rules/index.ts";
import { shadowdark } from "../../src/rules/shadowdark/index.ts";
import { townroad } from "../../src/rules/townroad/index.ts";
import { ACTIVITIES } from "../../test/support/generate.ts";
import { workbook } from "../../test/support/workbook.ts";
import { grammar } from "./grammar.ts";
import type { Mutator } from "./mutate.ts";
import {
  BUILDER_FILES,
  COMMANDS,
  DICE,
  FORMULAS,
  MAPS,
  MONEY,
  PRICES,
  ROSTERS,
  SHEET_XML,
  SHEETS,
  TABLES,
  WORLDOGRAPHER,
} from "./samples.ts";
import type { Target } from "./target.ts";

const ORIGIN = "http://127.0.0.1";

function textFrom(samples: readonly string[]): Target["next"] {
  return (mutator: Mutator) => mutator.text(mutator.pick(samples), samples);
}

function checkSheets({ ruleset, character, party = [character] }: Record<string, unknown>): void {
  if (!(party as unknown[])[0]) return;
  const { sheet } = findRuleset(ruleset as string) as Ruleset;
  for (const one of party as unknown[]) assert(sheet.safeParse(one).success, "A returned sheet is not valid input");
}

const dice: Target = {
  next: textFrom(DICE),
  check(notation) {
    const rolled = orThrow(freeRoll({ notation, seed: "oak" }));
    for (const roll of rolled.rolls) {
      const { min, max } = formulaOf(roll.notation).root;
      assert(Number.isSafeInteger(roll.total) && min <= roll.total && roll.total <= max, "An impossible total");
      assert(facesFit(roll), "The faces do not fit the notation");
    }
    const again = freeRoll({ notation: rolled.notation, seed: "oak" });
    assert("total" in again && again.total === rolled.total, "The tidied notation rolls differently");
  },
};

const money: Target = {
  next: textFrom(MONEY),
  check(text) {
    const amount = orThrow(readMoney(text));
    assert(Number.isSafeInteger(amount) && readMoney(formatMoney(amount)) === amount, "A sum does not read back");
  },
};

const items: Target = {
  next: textFrom(["2 rope at 1 gp", "Frost Sword (magic, level 3) for 680gp", "Arrows (20) x2 for 2 pp total"]),
  check(text) {
    const { name, quantity = 1, cost = 0 } = orThrow(readItem(text, srd5e));
    assert(Number.isInteger(quantity) && Number.isSafeInteger(readMoney(cost)), "An item has a broken number");
    assert((bundleIn(name)?.size ?? 2) > 1, "A bundle has no pieces");
  },
};

const commands: Target = {
  next: textFrom(COMMANDS),
  check: (text) => checkSheets({ ...answerCommand({ text }, ORIGIN) }),
};

const tables: Target = {
  next: textFrom(TABLES),
  check(text) {
    const { dice, rows } = orThrow(importTable(text));
    assert(
      shadowdark.rulings.carouseOutcomes?.schema.safeParse({ dice, rows }).success,
      "The rows are no valid house rule",
    );
  },
};

const prices: Target = {
  next: textFrom(PRICES),
  check(text) {
    const { rows } = orThrow(importPrices(text, { ruleset: townroad.id }));
    assert(townroad.rulings.prices?.schema.safeParse(rows).success, "The rows are no valid house rule");
  },
};

const sheets: Target = {
  next: (mutator) => (mutator.below(5) === 0 ? textFrom(SHEETS)(mutator) : mutator.json(mutator.pick(SHEETS))),
  check: (text) => checkSheets({ ...orThrow(importCharacter(text)) }),
};

const builder: Target = { next: textFrom(BUILDER_FILES), check: sheets.check };

function checkMap(text: string): void {
  assert(mapField.safeParse(orThrow(importMap(text)).map).success, "An imported map is not valid input");
}

const maps: Target = { next: textFrom(MAPS), check: checkMap };

const worldographer: Target = { next: textFrom(WORLDOGRAPHER), check: checkMap };

const workbooks: Target = {
  next: textFrom(SHEET_XML),
  check: (rows) => importFile(workbook({ Gear: rows }), undefined, importPrices),
};

const rosters: Target = {
  next: textFrom(ROSTERS),
  check(text) {
    for (const ruleset of [srd5e, townroad]) {
      for (const { row: _, player, party, status, allowance, secretNote, counters, coins = 0, ...sheet } of orThrow(
        importRoster(text, { ruleset }),
      ).rows) {
        assert(ruleset.sheet.safeParse(sheet).success, "A row is not a valid sheet");
        assert([coins, ...Object.values(counters)].every(Number.isSafeInteger), "An amount is not a whole number");
      }
    }
  },
};

const formulas: Target = {
  next: textFrom(FORMULAS),
  check(coins) {
    const inputs = [
      { name: "Stake", type: "money", default: 5 },
      { name: "Days", default: 3 },
      { name: "Rank", type: "choice", choices: ["low", "high"], default: "high" },
    ];
    const lookups = [{ name: "Pay", grid: "level, low, high\n1, 1, 2" }];
    const job = { title: "Job", inputs, lookups, degrees: true, rolls: [{ dice: "1d20", dc: 9 }], always: { coins } };
    const body = { character: { name: "Ann" }, houseRules: { activities: [job] }, seed: "oak" };
    const request = orThrow(requestFor("shadowdark", "job", body));
    const played = play(request, request.diceInput);
    assert(!(played instanceof Refusal), "An accepted formula is refused in play");
    checkSheets({ ruleset: "shadowdark", party: played.party });
  },
};

function links(): Target {
  const answers = ACTIVITIES.map(({ ruleset, activity, example }) =>
    answer(orThrow(requestFor(ruleset.id, activity.id, { ...example, seed: "oak" })), ORIGIN),
  );
  const tokens = [...answers, answerRoll({ notation: "2d6+1", faces: [3, 4] }, ORIGIN)].map(({ link }) =>
    String(link).slice(`${ORIGIN}/r/`.length),
  );
  const contents = tokens.map((token) => JSON.stringify(unseal(token)));
  return {
    // Most are sealed again, or the checksum would stop them all.
    next: (mutator) =>
      mutator.below(10) === 0
        ? textFrom(tokens)(mutator)
        : String(seal(JSON.parse(mutator.json(mutator.pick(contents), 2)))),
    check: (token) => checkSheets({ ...replay(token).result }),
  };
}

export const PARSERS: Record<string, Target> = {
  dice,
  money,
  items,
  commands,
  grammar,
  tables,
  prices,
  sheets,
  builder,
  maps,
  worldographer,
  rosters,
  workbooks,
  formulas,
  links: links(),
};

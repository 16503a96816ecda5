import { expect, test } from "vitest";
import { commonBlocks, rulesetBlocks } from "../../src/api/manual/rules.ts";
import { rulesetEntry } from "../../src/present/catalogue.ts";
import { RULESETS } from "../../src/rules/index.ts";

const catalogue = RULESETS.map(rulesetEntry);
const GENERATED = "<!-- Generated from the declarations in src/rules. To update: npx vitest run test/docs/rules -u -->";
const SEE_ALSO = {
  text: "[Rules](README.md) has what is the same in every rule set: conventions, sheet fields, house rules and awards.",
};
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

function markdown(blocks) {
  const parts = blocks.map((block) => {
    if ("heading" in block) return `${"#".repeat(block.level)} ${block.heading}`;
    return block.text ?? [block.columns, block.columns.map(() => "---"), ...block.rows].map(row).join("\n");
  });
  return `${[GENERATED, ...parts].join("\n\n")}\n`;
}

test.each(catalogue)("the rules reference of $id is up to date", async (ruleset) => {
  await expect(markdown(rulesetBlocks(ruleset, catalogue, 1).toSpliced(2, 0, SEE_ALSO))).toMatchFileSnapshot(
    `../../docs/rules/${ruleset.id}.md`,
  );
});

test("the reference's front page is up to date", async () => {
  const rows = RULESETS.map(({ id, title, source }) => [`[${title}](${id}.md)`, `\`${id}\``, source]);
  const blocks = [
    { heading: "Rules", level: 1 },
    { columns: ["Rule set", "Id", "Source"], rows },
    ...commonBlocks(catalogue, 2),
  ];
  await expect(markdown(blocks)).toMatchFileSnapshot("../../docs/rules/README.md");
});

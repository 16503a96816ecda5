import { expect, test } from "vitest";
import { streamExport } from "../../src/campaign/backup/stream.ts";

const read = (text, onRow = () => {}) => streamExport(new Blob([text]).stream(), onRow);
const many = (count, value) => `[${Array(count).fill(value)}]`;

test("rows arrive one by one, whatever their length in pieces, and the other fields are returned", async () => {
  const notes = "é𝄞".repeat(50_000);
  const rows = [];
  const heading = await read(`\ufeff{"state":[{"notes":"${notes}"}],"entries":[1,2],"version":2}`, (...row) =>
    rows.push(row),
  );
  expect([heading, rows]).toEqual([
    { version: 2 },
    [
      ["state", { notes }, 0],
      ["entries", 1, 0],
      ["entries", 2, 1],
    ],
  ]);
});

test.each([
  ["empty objects", `{"state":${many(30, many(10_000, "{}"))}}`, /mostly empty/],
  ["one long text", `{"state":["${"a".repeat(7_000_000)}"]}`, /One row/],
  [
    "values outside its rows",
    `{"junk":${many(20_000, 1)},"version":2,"more junk":${many(20_000, 1)}}`,
    /Outside its state.* at most 50,000/,
  ],
])("an import of %s is refused", async (_, text, cause) => {
  await expect(read(text)).rejects.toMatchObject({ status: 413, detail: expect.stringMatching(cause) });
});

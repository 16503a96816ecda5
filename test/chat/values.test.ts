import { expect, test } from "vitest";
import * as z from "zod";
import { valueFor } from "../../src/chat/command/values.ts";
import { orRefusal } from "../../src/engine/refusal.ts";

test("Text that one form fits is read so, though another form would refuse it.", () => {
  const forms = [z.enum(["all"]), z.record(z.string(), z.number())];
  for (const schema of [z.union(forms), z.union(forms.toReversed())]) {
    expect([valueFor(schema, "all"), valueFor(schema, "Ann: 2")]).toEqual(["all", { Ann: 2 }]);
    expect(orRefusal(() => valueFor(schema, "some")).detail).toContain("needs a name and a value");
  }
});

test("Typed JSON is held to the limit on nesting.", () => {
  const deep = `${"[".repeat(200)}${"]".repeat(200)}`;
  expect(orRefusal(() => valueFor(z.array(z.unknown()), deep))).toMatchObject({ status: 413, code: "past-limit" });
});

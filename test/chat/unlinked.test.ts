import { describe, expect, test } from "vitest";
import { deliver, PLATFORMS, say, signedForTelegram, telegramUpdate } from "../support/chat.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const linkIn = (text) => /http:\/\/[\w.:/-]+/.exec(text)[0];

describe.each(PLATFORMS)("%s, with no campaign", (platform) => {
  const type = (text, from?) => say(worker, platform, text, from);

  test("One line shows the table the result, with a link to the same dice.", async () => {
    const { text, aside } = await type("Shadowdark learn “Old Elvish” int=14 faces=9");
    expect(aside).toBe(false);
    expect(text).toContain("Sam makes no headway in trying to learn Old Elvish (11 against DC 18).");
    expect(text).toContain("The player typed these dice.");
    expect((await worker.get(linkIn(text), { accept: "application/json" })).text).toContain('"faces":[9]');
  });

  test("Odds and dice work, and notation is not taken for markup.", async () => {
    expect((await type("odds learn Elvish int=14")).text).toContain("Success: 25%");
    expect((await type("roll 2*3*4d1")).text).toContain("2*3*4d1 comes to 24.");
  });

  test("A redelivery shows the same dice, and the same line typed again does not.", async () => {
    const [first, again, other] = await Promise.all([7, 7, 8].map((id) => type("roll 10d100", { id })));
    expect(again.raw).toBe(first.raw);
    expect(other.text).not.toBe(first.text);
  });

  test("Help and refusals are for the caller alone, where that can be.", async () => {
    const answers = [await type("help"), await type("lern Elvish"), await type("sheet")];
    expect(answers.map(({ aside }) => aside)).toEqual(Array(3).fill(platform !== "telegram"));
    expect(answers[1].text).toContain('Did you mean "learn"?');
    expect(answers[2].text).toContain("needs a campaign");
  });

  test("A secret roll is left out of the reply.", async () => {
    const { text } = await type("townroad research Liches research=37 faces=19");
    expect(text).toContain("Liches");
    expect(text.replace(linkIn(text), "")).not.toMatch(/19|56|strong|1d20/i);
  });

  test("A journey of 30 days and more gives its totals and a link.", async () => {
    const { text } = await type("journey 70 familiar danger=deadly rations=40");
    expect(text).toMatch(/Day 35: [\s\S]*Time taken: 35 days[\s\S]*Rations: 40 → 5/);
    expect(text.split("\n").length).toBeLessThan(30);
    expect((await worker.get(linkIn(text))).status).toBe(200);
  });
});

describe("Telegram", () => {
  const send = (update) => deliver(worker, signedForTelegram(update));
  const { update_id, message } = telegramUpdate("/downtime roll 1d6");

  test.each([
    ["an edit", { update_id, edited_message: { ...message, edit_date: 1 } }],
    ["a forward", { update_id, message: { ...message, forward_origin: { type: "hidden_user" } } }],
    ["talk", telegramUpdate("roll 1d6")],
    ["another bot's command", telegramUpdate("/downtime@OtherBot roll 1d6")],
    ["a longer command", telegramUpdate("/downtimes roll 1d6")],
    ["a group's bare /help", telegramUpdate("/help")],
    ["nonsense", [1]],
  ])("It answers %s with an empty 200.", async (_, update) => {
    expect(await send(update)).toMatchObject({ status: 200, text: "" });
  });

  test("It answers its own name in any case, in the topic that asked.", async () => {
    const topic = { ...message, text: "/Downtime@interludebot roll 1d1", is_topic_message: true, message_thread_id: 5 };
    expect((await send({ update_id, message: topic })).body).toMatchObject({
      method: "sendMessage",
      chat_id: -1,
      message_thread_id: 5,
      text: expect.stringContaining("1d1 comes to 1."),
    });
  });
});

import assert from "node:assert/strict";
import { decoded, SHOWN, signedForSlack, TYPED } from "../chat.ts";
import { distinct, nextId, type Person, type Post, Room, within } from "./room.ts";

const MAX_USES = 5;

type SlackPost = Post & { ts: string; raw };

function checkMessage({ blocks = [], text }) {
  within("The blocks", blocks, 50, text ? 0 : 1);
  for (const { type, text, elements, label, block_id = "x" } of blocks) {
    within("block_id", block_id, 255);
    if (type === "header" || type === "section") within(`A ${type}`, text.text, type === "header" ? 150 : 3_000);
    if (type === "input") within("A field's label", label.text, 2_000);
    if (type !== "actions") continue;
    within("An actions block", elements, 25);
    distinct(
      "action_ids",
      elements.map(({ action_id }) => action_id),
    );
    for (const element of elements) {
      if (element.options) within("A select", element.options, 100);
      for (const { text, value } of element.options ?? [element]) {
        within("A label", text.text, 75);
        within("A value", value, element.options ? 75 : 2_000);
      }
    }
  }
}

export class Slack extends Room {
  private addresses = new Map<string, { person: Person; pressed?: SlackPost; uses: number }>();

  private addressFor(person: Person, pressed?: SlackPost) {
    const url = `https://hooks.slack.com/actions/T1/${nextId()}`;
    this.addresses.set(url, { person, pressed, uses: 0 });
    return url;
  }

  async type(person: Person, line: string) {
    const fields = new URLSearchParams(TYPED.slack(line, person.from).body);
    fields.set("response_url", this.addressFor(person));
    const response = await this.send(signedForSlack(fields.toString()));
    // Slack shows everyone the line behind a public response.
    if (response.response_type === "in_channel") this.add({ text: `/downtime ${line}`, controls: [], raw: {} });
    this.create(person, response);
  }

  private async press(person: Person, post: SlackPost, action, answers: string[] = []) {
    const inputs = post.raw.blocks.filter(({ type }) => type === "input");
    const values = inputs.map(({ block_id, element }, place) => [
      block_id,
      { [element.action_id]: { type: "plain_text_input", value: answers[place] || null } },
    ]);
    const payload = {
      type: "block_actions",
      team: { id: "T1" },
      user: { id: `U${person.user}`, username: person.name },
      channel: { id: `C${this.channel}` },
      container: { type: "message", message_ts: post.ts, is_ephemeral: post.only !== undefined },
      trigger_id: `${nextId()}.press`,
      response_url: this.addressFor(person, post),
      actions: [action],
      state: { values: Object.fromEntries(values) },
      message: post.only === undefined ? { type: "message", ts: post.ts, ...post.raw } : undefined,
    };
    await this.send(signedForSlack(new URLSearchParams({ payload: JSON.stringify(payload) }).toString()));
  }

  private draw(person: Person, post: SlackPost, { text, blocks = [], attachments }) {
    checkMessage({ text, blocks });
    const elements = blocks.filter(({ type }) => type === "actions").flatMap((block) => block.elements);
    const control = (label, action) => ({ label: decoded(label.text), press: (who) => this.press(who, post, action) });
    const controls = elements.flatMap(({ options, ...element }) =>
      options
        ? options.map((option) => control(option.text, { ...element, selected_option: option }))
        : control(element.text, element),
    );
    const labels = blocks.filter(({ type }) => type === "input").map(({ label }) => decoded(label.text));
    if (labels.length > 0)
      person.form = { labels, submit: (answers) => this.press(person, post, elements[0], answers) };
    const prose = blocks.filter(({ type }) => type !== "actions" && type !== "input");
    return Object.assign(post, {
      raw: { text, blocks, attachments },
      text: blocks.length > 0 ? SHOWN.slack({ blocks: prose, response_type: "" }).text : text,
      controls,
      picture: attachments?.[0]?.image_url,
    });
  }

  private create(person: Person, body) {
    const only = body.response_type === "in_channel" ? undefined : person.user;
    const mentions = [...JSON.stringify(body).matchAll(/<@U(\d+)>/g)].map(([, user]) => user);
    this.add(this.draw(person, { ts: `${nextId()}.0`, only, mentions } as SlackPost, body));
  }

  protected route({ href }: URL, body) {
    const address = this.addresses.get(href);
    if (!address) return undefined;
    return () => {
      const { person, pressed } = address;
      assert(++address.uses <= MAX_USES, "A response_url has five uses.");
      assert(
        pressed || !(body.replace_original || body.delete_original),
        "A slash command's message can't be changed.",
      );
      if (pressed && body.delete_original) this.remove(pressed);
      // Unless it is told not to, Slack replaces the pressed message.
      else if (pressed && body.replace_original !== false) this.draw(person, pressed, body);
      else this.create(person, body);
      return new Response("ok");
    };
  }

  protected tooManyRequests(seconds: number) {
    return new Response("rate_limited", { status: 429, headers: { "retry-after": `${seconds}` } });
  }
}

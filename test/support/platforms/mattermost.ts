import assert from "node:assert/strict";
import { SHOWN, TYPED } from "../chat.ts";
import { nextId, type Person, type Post, Room, within } from "./room.ts";

export const MATTERMOST_URL = "https://chat.invalid";
const MAX_USES = 5;

const bytes = (text = "") => Buffer.from(text);

/** This is one of the older servers, which refuse to update an ephemeral post. */
export class Mattermost extends Room {
  private addresses = new Map<string, { person: Person; uses: number }>();
  private triggers = new Map<string, Person>();

  async type(person: Person, line: string) {
    const request = TYPED.mattermost(line, person.from);
    const fields = new URLSearchParams(request.body);
    const url = `${MATTERMOST_URL}/hooks/commands/${nextId()}`;
    fields.set("response_url", url);
    this.addresses.set(url, { person, uses: 0 });
    this.create(person, await this.send({ ...request, body: fields.toString() }));
  }

  private sendJson(url: string, { user }: Person, fields: object) {
    const body = JSON.stringify({ user_id: `U${user}`, channel_id: `C${this.channel}`, team_id: "T1", ...fields });
    return this.send({ path: url, headers: { "content-type": "application/json" }, body });
  }

  private async press(person: Person, post: Post, { url, context }, selected_option?: string) {
    const trigger_id = `${nextId()}`;
    this.triggers.set(trigger_id, person);
    const fields = { user_name: person.name, trigger_id, context: { ...context, selected_option } };
    const { update, ephemeral_text } = await this.sendJson(url, person, fields);
    assert(!update || post.only === undefined, "An ephemeral post can't be updated.");
    if (update) this.draw(post, { text: update.message, attachments: update.props.attachments });
    if (ephemeral_text) this.create(person, { text: ephemeral_text });
  }

  private draw(post: Post, raw) {
    within("A post", raw.text, 16_383);
    const attachments = raw.attachments ?? [];
    const controls = attachments
      .flatMap(({ actions }) => actions)
      .flatMap(({ id, name, options, integration }) => {
        assert.match(id, /^[a-z\d]+$/i);
        const control = (label, value?) => ({ label, press: (person) => this.press(person, post, integration, value) });
        return options ? options.map(({ text, value }) => control(text, value)) : control(name);
      });
    return Object.assign(post, { raw, text: SHOWN.mattermost(raw).text, controls, picture: attachments[0]?.image_url });
  }

  private create({ user }: Person, body) {
    const only = body.response_type === "in_channel" ? undefined : user;
    this.add(this.draw({ only, mentions: body.text.match(/(?<=@)\w+/g) ?? [] } as Post, body));
  }

  private openDialog(person: Person, { url, dialog: { title, elements, callback_id, state } }) {
    within("A dialog's title", bytes(title), 24);
    for (const { display_name, placeholder } of elements) {
      within("A field's label", bytes(display_name), 24);
      within("A placeholder", bytes(placeholder), 150, 0);
    }
    const submit = async (answers: string[]) => {
      const submission = Object.fromEntries(elements.map(({ name }, place) => [name, answers[place] || null]));
      const { error } = await this.sendJson(url, person, { type: "dialog_submission", callback_id, state, submission });
      if (error) person.alerts.push(error);
    };
    person.form = { labels: elements.map(({ display_name }) => display_name), submit };
    return Response.json({ status: "OK" });
  }

  protected route({ href }: URL, body) {
    const opener = href === `${MATTERMOST_URL}/api/v4/actions/dialogs/open` && this.triggers.get(body.trigger_id);
    if (opener) return () => this.openDialog(opener, body);
    const address = this.addresses.get(href);
    if (!address) return undefined;
    return () => {
      assert(++address.uses <= MAX_USES, "A response_url has five uses.");
      this.create(address.person, body);
      return new Response("ok");
    };
  }

  protected tooManyRequests(seconds: number) {
    return new Response("limit exceeded", { status: 429, headers: { "retry-after": `${seconds}` } });
  }
}

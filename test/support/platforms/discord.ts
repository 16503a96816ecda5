import assert from "node:assert/strict";
import { interactionFrom, SHOWN, signedForDiscord, TYPED } from "../chat.ts";
import { distinct, nextId, type Person, type Post, Room, within } from "./room.ts";

const EPHEMERAL = 64;
const MANAGE_CHANNELS = "16";

type DiscordPost = Post & { id: string; raw };

interface Interaction {
  person: Person;
  pressed?: DiscordPost;
  original?: DiscordPost;
  answered: Promise<unknown>;
  finish(): void;
}

function checkMessage({ content = "", embeds = [], components = [] }) {
  within("content", content, 2_000, embeds.length > 0 ? 0 : 1);
  for (const { description = "" } of embeds) within("An embed", description, 4_096, 0);
  within("The rows", components, 5, 0);
  const parts = components.flatMap((row) => row.components);
  distinct(
    "custom_ids",
    parts.map(({ custom_id }) => custom_id),
  );
  for (const row of components) within("A row", row.components, row.components.some(({ type }) => type === 3) ? 1 : 5);
  for (const { custom_id, type, label, options, placeholder = "" } of parts) {
    within("custom_id", custom_id, 100);
    if (type === 2) within("A button's label", label, 80);
    if (type !== 3) continue;
    within("A placeholder", placeholder, 150, 0);
    within("A select", options, 25);
    distinct(
      "options",
      options.map(({ value }) => value),
    );
    for (const option of options) for (const text of Object.values<string>(option)) within("An option", text, 100);
  }
}

export class Discord extends Room {
  private interactions = new Map<string, Interaction>();

  type(person: Person, line: string) {
    const { type, data } = JSON.parse(TYPED.discord(line).body);
    return this.interact(person, type, data);
  }

  menu(person: Person) {
    return this.interact(person, 2, { name: "downtime", options: [{ type: 1, name: "menu", options: [] }] });
  }

  private draw(post: DiscordPost, changes) {
    const raw = { ...post.raw, ...changes };
    checkMessage(raw);
    const control = (label, data) => ({ label, press: (person) => this.interact(person, 3, data, post) });
    const controls = (raw.components ?? [])
      .flatMap((row) => row.components)
      .flatMap(({ custom_id, label, options }) =>
        options
          ? options.map((option) =>
              control(option.description ? `${option.label} (${option.description})` : option.label, {
                component_type: 3,
                custom_id,
                values: [option.value],
              }),
            )
          : control(label, { component_type: 2, custom_id }),
      );
    const { text } = SHOWN.discord({ data: raw });
    return Object.assign(post, { raw, text, controls, picture: raw.embeds[0]?.image?.url });
  }

  private create({ user }: Person, data) {
    const only = data.flags & EPHEMERAL ? user : undefined;
    const post = {
      id: `${nextId()}`,
      only,
      text: "",
      controls: [],
      mentions: data.allowed_mentions?.users,
      raw: { embeds: [] },
    };
    return this.add(this.draw(post, data)) as DiscordPost;
  }

  private openModal(person: Person, { custom_id, title, components }, pressed?: DiscordPost) {
    within("A modal's title", title, 45);
    within("custom_id", custom_id, 100);
    within("A modal", components, 5);
    for (const { label, description = "x" } of components) {
      within("A field's label", label, 45);
      within("A field's description", description, 100);
    }
    const filled = (answers) =>
      components.map(({ component }, place) => {
        assert(answers[place] || !component.required, "Discord doesn't send a form whose required field is empty.");
        return { type: 18, component: { type: 4, custom_id: component.custom_id, value: answers[place] ?? "" } };
      });
    person.form = {
      labels: components.map(({ label }) => label),
      submit: (answers) => this.interact(person, 5, { custom_id, components: filled(answers) }, pressed),
    };
  }

  private async interact(person: Person, type: number, data, pressed?: DiscordPost) {
    const token = `token-${nextId()}`;
    const interaction = { person, pressed } as Interaction;
    interaction.answered = new Promise<void>((resolve) => (interaction.finish = resolve));
    this.interactions.set(token, interaction);
    const common = interactionFrom(person.from);
    const member = person.managesChannel ? { ...common.member, permissions: MANAGE_CHANNELS } : common.member;
    const message = pressed && { ...pressed.raw, id: pressed.id, flags: pressed.only ? EPHEMERAL : 0 };
    const response = await this.send(signedForDiscord({ ...common, member, token, type, data, message }));
    assert(pressed || ![6, 7].includes(response.type), "Only a component's message can be updated.");
    assert(type !== 5 || response.type !== 9, "A modal cannot answer a modal.");
    if (response.type === 4) interaction.original = this.create(person, response.data);
    if (response.type === 5) interaction.original = this.create(person, { content: "Thinking…", ...response.data });
    if (response.type === 6) interaction.original = pressed;
    if (response.type === 7) interaction.original = this.draw(pressed as DiscordPost, response.data);
    if (response.type === 9) this.openModal(person, response.data, pressed);
    interaction.finish();
  }

  protected route({ host, pathname }: URL, body) {
    const [, token = "", id] = /^\/api\/v10\/webhooks\/42\/([\w-]+)(?:\/messages\/(.+))?$/.exec(pathname) ?? [];
    const interaction = this.interactions.get(token);
    if (host !== "discord.com" || !interaction) return undefined;
    return async (method) => {
      await interaction.answered;
      const { person, original, pressed } = interaction;
      const post = id === "@original" ? original : [original, pressed].find((each) => each?.id === id);
      if (method === "POST") this.create(person, body);
      else if (!post) return Response.json({ code: 10_008 }, { status: 404 });
      else if (method === "DELETE") this.remove(post);
      else this.draw(post, body);
      return Response.json({});
    };
  }

  protected tooManyRequests(seconds: number) {
    return Response.json({ message: "You are being rate limited.", retry_after: seconds }, { status: 429 });
  }
}

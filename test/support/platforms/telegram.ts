import assert from "node:assert/strict";
import { SHOWN, signedForTelegram, telegramUpdate } from "../chat.ts";
import { nextId, type Person, type Post, Room, within } from "./room.ts";

type TelegramPost = Post & { id: number; raw };

/** The bot is not an admin of this group, so it can whisper only in answer to a whisper or a press. */
export class Telegram extends Room {
  private people = new Map<number, Person>();
  /** The id of each ephemeral message and each press, and whose it was. */
  private origins = new Map<number | string, Person>();
  /** The presses whose buttons still spin. */
  readonly spinning = new Set<string>();

  type(person: Person, line: string) {
    return this.say(person, `/downtime@InterludeBot ${line}`);
  }

  menu(person: Person) {
    return this.say(person, "/menu@InterludeBot", { isEphemeral: true });
  }

  async say(person: Person, text: string, { isEphemeral = false, ...more } = {}) {
    const id = nextId();
    const update = telegramUpdate(text, { ...person.from, id });
    this.people.set(person.user, person);
    this.origins.set(id, person);
    this.add({ text, only: isEphemeral ? person.user : undefined, controls: [], raw: {} });
    const ephemeral = isEphemeral && { message_id: 0, ephemeral_message_id: id };
    await this.update({ ...update, message: { ...update.message, ...ephemeral, ...more } });
  }

  private async update(update: object) {
    const response = await this.send(signedForTelegram(update));
    // Telegram drops a call in a response without a word when it is busy.
    if (response && (response.method === "answerCallbackQuery" || !this.busyAnswer()))
      this.call(response.method, response);
  }

  private press(person: Person, post: TelegramPost, data: string) {
    const id = `${nextId()}`;
    this.people.set(person.user, person);
    this.origins.set(id, person);
    this.spinning.add(id);
    const ids = post.only === undefined ? { message_id: post.id } : { message_id: 0, ephemeral_message_id: post.id };
    const chat = { id: -this.channel, type: "supergroup" };
    const message = { ...ids, chat, date: post.id, text: post.text, reply_markup: post.raw.reply_markup };
    const from = { id: person.user, is_bot: false, first_name: person.name };
    return this.update({ update_id: nextId(), callback_query: { id, from, message, data, chat_instance: "1" } });
  }

  private draw(post: TelegramPost, changes) {
    const raw = { ...post.raw, reply_markup: undefined, ...changes };
    const rows = raw.reply_markup?.inline_keyboard ?? [];
    within("A message", SHOWN.telegram({ text: raw.text.replace(/<a href="[^"]*">/g, "") }).text, 4_096);
    within("A keyboard", rows.flat(), 100, 0);
    for (const row of rows) within("A row", row, 8);
    const controls = rows.flat().map(({ text, callback_data }) => {
      within("callback_data", Buffer.from(callback_data), 64);
      return { label: text, press: (person) => this.press(person, post, callback_data) };
    });
    return Object.assign(post, {
      raw,
      text: SHOWN.telegram(raw).text,
      controls,
      picture: raw.link_preview_options?.url,
    });
  }

  private sendMessage(body) {
    const { ephemeral_message_parameters: ephemeral, reply_parameters: answered, reply_markup } = body;
    assert(ephemeral || !answered?.ephemeral_message_id, "A reply to an ephemeral message must be ephemeral.");
    const origin = this.origins.get(
      ephemeral ? (ephemeral.callback_query_id ?? answered?.ephemeral_message_id) : answered?.message_id,
    );
    assert(
      !ephemeral || origin?.user === ephemeral.receiver_user_id,
      "An ephemeral message must cite a press or a whisper.",
    );
    const mentions = [...body.text.matchAll(/tg:\/\/user\?id=(\d+)/g)].map(([, user]) => user);
    const post = this.add(
      this.draw({ id: nextId(), only: ephemeral?.receiver_user_id, mentions } as TelegramPost, body),
    );
    if (!reply_markup?.force_reply || !origin) return;
    // Telegram may leave out the ephemeral message that is replied to.
    const how = ephemeral ? { isEphemeral: true } : { reply_to_message: { text: post.text } };
    const label = [...body.text.matchAll(/<b>(.*?)<\/b>/g)].at(-1)[1];
    origin.form = {
      labels: [
        SHOWN.telegram({ text: label }).text,
        ...[...post.text.matchAll(/^Line \d: (.*)$/gm)].map(([, more]) => more),
      ],
      submit: (answers) => this.say(origin, answers.join("\n").trim(), how),
    };
  }

  private call(method: string, body) {
    if (method === "sendMessage") return this.sendMessage(body);
    if (method === "sendChatAction") return true;
    if (method === "getChatMember")
      return { status: this.people.get(body.user_id)?.managesChannel ? "administrator" : "member" };
    if (method === "answerCallbackQuery") {
      within("An alert", body.text ?? "", 200, 0);
      this.spinning.delete(body.callback_query_id);
      return body.text && this.origins.get(body.callback_query_id)?.alerts.push(body.text);
    }
    const [, ephemeral] = /^edit(Ephemeral)?Message(?:Text|ReplyMarkup)$/.exec(method) ?? assert.fail(method);
    const [id, only] = ephemeral ? [body.ephemeral_message_id, body.receiver_user_id] : [body.message_id];
    const post = (this.posts as TelegramPost[]).find((each) => each.id === id && each.only === only);
    assert(post, `${method} found no message to edit.`);
    assert(!body.reply_markup?.force_reply, "An edit can only have an inline keyboard.");
    return this.draw(post, body) && true;
  }

  protected route({ host, pathname }: URL, body) {
    if (host !== "api.telegram.org" || body.chat_id !== -this.channel) return undefined;
    return () => Response.json({ ok: true, result: this.call(pathname.split("/")[2], body) });
  }

  protected tooManyRequests(seconds: number) {
    return Response.json({ ok: false, error_code: 429, parameters: { retry_after: seconds } }, { status: 429 });
  }
}

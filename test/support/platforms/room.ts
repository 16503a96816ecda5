// What the mocks of the four platforms share: one channel, its posts, and the people in it.
import assert from "node:assert/strict";

export interface Control {
  label: string;
  press(person: Person): Promise<void>;
}

/** A message as a client shows it. */
export interface Post {
  text: string;
  /** The only user who can see it. */
  only?: number;
  /** Its buttons, and the choices of its lists. */
  controls: Control[];
  picture?: string;
  /** The users whom it notifies. */
  mentions?: string[];
  /** What was sent to the platform. */
  raw: object;
}

export interface OpenForm {
  labels: string[];
  submit(answers: string[]): Promise<void>;
}

export function within(what: string, { length }: { length: number }, most: number, least = 1) {
  assert(length >= least && length <= most, `${what} has a length of ${length}, outside ${least} to ${most}.`);
}

export function distinct(what: string, values: unknown[]) {
  assert.equal(new Set(values).size, values.length, `Two ${what} are the same.`);
}

let serial = 100_000;
export const nextId = () => serial++;

const matches = (text: string, wanted: string | RegExp) =>
  typeof wanted === "string" ? text.startsWith(wanted) : wanted.test(text);

/** Someone in the channel. They can press only what they can see. */
export class Person {
  /** Presses, choices and answers sent since they last typed a command. */
  taps = 0;
  form?: OpenForm;
  /** What the platform showed them outside any message. */
  alerts: string[] = [];
  managesChannel = false;

  constructor(
    readonly room: Room,
    readonly user: number,
    readonly name: string,
  ) {}

  get from() {
    return { user: this.user, name: this.name, channel: this.room.channel };
  }

  get posts() {
    return this.room.posts.filter(({ only }) => only === undefined || only === this.user);
  }

  /** The latest message that they can see. */
  get screen() {
    return this.posts.at(-1) as Post;
  }

  get seen() {
    return [...this.posts.map(({ text, controls }) => [text, ...controls.map(({ label }) => label)]), this.alerts].join(
      "\n",
    );
  }

  /** Gives the text of whatever is new to them. */
  private async does(action: () => Promise<unknown>) {
    const [before, alerts] = [new Map(this.posts.map((post) => [post, post.text])), this.alerts.length];
    this.form = undefined;
    await action();
    await this.room.settled();
    const changed = this.posts.filter((post) => before.get(post) !== post.text);
    return [...changed.map(({ text }) => text), ...this.alerts.slice(alerts)].join("\n");
  }

  type(line: string) {
    this.taps = 0;
    return this.does(() => this.room.type(this, line));
  }

  /** Opens the menu in the way that docs/chat.md gives for the platform. */
  menu() {
    this.taps = 0;
    return this.does(() => this.room.menu(this));
  }

  find(label: string | RegExp, post = this.screen) {
    return post.controls.find((control) => matches(control.label, label));
  }

  tap(wanted: string | RegExp | Control, post = this.screen) {
    const control = typeof wanted === "object" && "press" in wanted ? wanted : this.find(wanted, post);
    assert(
      control,
      `${this.name} sees no "${wanted}" among ${post.controls.map(({ label }) => label)} under: ${post.text}`,
    );
    this.taps++;
    return this.does(() => control.press(this));
  }

  answer(...answers: string[]) {
    const { form } = this;
    assert(form, `${this.name} has no form open, but sees: ${this.screen.text}`);
    this.taps++;
    return this.does(() => form.submit(answers));
  }
}

export abstract class Room {
  readonly channel = nextId();
  posts: Post[] = [];
  /** The platform's rules that the Worker broke in a call of its own. */
  readonly faults: unknown[] = [];
  /** Calls that came before the time that a 429 had named. */
  private busyUntil = 0;
  private busyFor?: number;
  private users = 0;

  constructor(readonly worker) {}

  abstract type(person: Person, line: string): Promise<void>;
  /** Answers a call from the Worker, or gives undefined if it is for another channel. */
  protected abstract route(url: URL, body): ((method: string) => Response | Promise<Response>) | undefined;
  protected abstract tooManyRequests(seconds: number): Response;

  menu(person: Person) {
    return this.type(person, "menu");
  }

  enter(name: string) {
    return new Person(this, ++this.users, name);
  }

  /** What everyone in the channel can see. */
  get shared() {
    return this.posts.filter(({ only }) => only === undefined);
  }

  /** The next call gets a 429 that asks for this wait. */
  beBusy(seconds: number) {
    this.busyFor = seconds;
  }

  protected busyAnswer() {
    const { busyFor } = this;
    this.busyFor = undefined;
    assert(Date.now() >= this.busyUntil, "A call came before retry_after had passed.");
    if (busyFor === undefined) return undefined;
    this.busyUntil = Date.now() + busyFor * 1000;
    return this.tooManyRequests(busyFor);
  }

  async receive(method: string, url: URL, body) {
    const answer = this.route(url, body);
    try {
      return answer && (this.busyAnswer() ?? (await answer(method)));
    } catch (fault) {
      this.faults.push(fault);
      return new Response(`${fault}`, { status: 400 });
    }
  }

  /** Sends a signed request, and gives the body of the response. */
  protected async send({ path, headers, body }) {
    const response = await this.worker.post(path, body, headers);
    assert.equal(response.status, 200, response.text);
    return response.body;
  }

  /** Waits for the work that the Worker does after its responses. */
  async settled() {
    await this.worker.get("/settled");
    assert.deepEqual(this.faults, []);
  }

  protected add(post: Post) {
    this.posts.push(post);
    return post;
  }

  protected remove(post: Post) {
    this.posts = this.posts.filter((other) => other !== post);
  }
}

import type { Entry, LiveMessage } from "../../../campaign/contract.ts";
import { Problem } from "../../api.ts";
import { deepEqual } from "../../values.ts";
import { type Access, clientOf, isUnanswered, openSocket } from "./client.ts";
import { type CampaignSnapshot, freshSnapshot, withMessage } from "./snapshot.ts";

// In milliseconds.
const FIRST_WAIT = 500;
const LONGEST_WAIT = 15_000;
const HEARTBEAT = 25_000;
const PATIENCE = 8_000;
/** The close code for a member's oldest socket, when they open too many. */
const CROWDED = 4429;
const TOO_MANY_WRONG_KEYS = 429;

export interface ConnectionState {
  snapshot?: CampaignSnapshot;
  status: "connecting" | "live" | "lost" | "paused";
  /** The key no longer opens the campaign. */
  ended?: Problem;
}

/** Keeps a picture of the campaign up to date, through dropped and silently dead connections. */
export class Connection {
  private state: ConnectionState = { status: "connecting" };
  private socket?: WebSocket;
  /** A large campaign's characters come in several messages, and it is shown only when it is whole. */
  private arriving?: CampaignSnapshot;
  private timer?: ReturnType<typeof setTimeout>;
  private failures = 0;
  /** The last socket never got through, as behind some proxies, so fetching has to stand in for it. */
  private blocked = false;
  private attempt = 0;
  private readonly closed = new AbortController();

  constructor(
    private readonly access: Access,
    private readonly onState: (state: ConnectionState) => void,
    private readonly onEntries: (entries: Entry[]) => void,
  ) {
    const { signal } = this.closed;
    addEventListener("online", () => this.wake(), { signal });
    addEventListener("offline", () => this.drop(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), { signal });
    this.connect();
  }

  /** Checks the line now. */
  wake(): void {
    if (this.closed.signal.aborted || this.state.ended) return;
    if (this.state.status === "live") this.ping();
    else this.connect();
  }

  close(): void {
    this.closed.abort();
    this.hangUp();
  }

  private set(change: Partial<ConnectionState>): void {
    this.state = { ...this.state, ...change };
    this.onState(this.state);
  }

  private after(wait: number, work: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(work, wait);
  }

  private hangUp(): void {
    this.attempt++;
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = this.arriving = undefined;
  }

  private drop(code?: number): void {
    this.hangUp();
    this.set({ status: code === CROWDED ? "paused" : "lost" });
    const wait = Math.min(FIRST_WAIT * 2 ** this.failures++, LONGEST_WAIT);
    if (code !== CROWDED) this.after(wait * (1 + Math.random() / 2), () => this.connect());
  }

  /** A browser never learns why a socket was refused, so a plain request goes first. */
  private async connect(): Promise<void> {
    this.hangUp();
    const { attempt } = this;
    this.after(4 * PATIENCE, () => this.drop());
    const view = await clientOf(this.access)("GET /", { part: "first" });
    if (attempt !== this.attempt) return;
    if (view instanceof Problem) {
      if (isUnanswered(view) || view.status === TOO_MANY_WRONG_KEYS) return this.drop();
      this.hangUp();
      return this.set({ ended: view });
    }
    const held = this.state.snapshot;
    const missed = this.blocked && !deepEqual(view, held?.campaign);
    const snapshot =
      held && !missed ? { ...held, settingsVersion: held.settingsVersion + 1 } : freshSnapshot(view, held);
    this.set({ snapshot });
    this.blocked = true;
    this.socket = openSocket(this.access, snapshot.campaign.head);
    this.socket.onmessage = ({ data }) => this.hear(data);
    this.socket.onclose = ({ code }) => this.drop(code);
  }

  private hear(text: string): void {
    this.failures = 0;
    this.blocked = false;
    this.after(HEARTBEAT, () => this.ping());
    if (text === "pong") return;
    const message: LiveMessage = JSON.parse(text);
    if (message.type === "bye") {
      this.drop(message.code);
      return;
    }
    const before = this.arriving ?? (this.state.snapshot as CampaignSnapshot);
    const snapshot = withMessage(before, message);
    const whole = message.type === "change" ? !this.arriving : message.next === undefined;
    this.arriving = whole ? undefined : snapshot;
    if (whole) this.set({ snapshot, status: "live" });
    else if (message.type !== "change") this.socket?.send(`${message.next}`);
    if (message.type === "characters") return;
    this.onEntries(message.entries.filter(({ id }) => message.type === "change" || id > before.campaign.head));
  }

  private ping(): void {
    // Allowance accrues with no message to say so.
    const refill = this.state.snapshot?.campaign.accrual?.next;
    if (refill && Date.parse(refill) < Date.now()) {
      this.set({ status: "connecting" });
      this.connect();
      return;
    }
    this.socket?.send("ping");
    this.after(PATIENCE, () => this.drop());
  }
}

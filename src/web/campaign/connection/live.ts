import { signal } from "@preact/signals";
import { dequal } from "dequal/lite";
import ReconnectingWebSocket from "partysocket/ws";
import type { Entry, LiveMessage } from "../../../campaign/contract.ts";
import { asProblem, Problem } from "../../api.ts";
import { type Access, clientOf, isTemporary, socketUrl } from "./client.ts";
import { type CampaignSnapshot, freshSnapshot, withMessage } from "./snapshot.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;
const PING_INTERVAL_MS = 25_000;
const TIMEOUT_MS = 8_000;
/** The server closes a member's oldest socket with this code when they open too many. */
const TOO_MANY_SOCKETS = 4429;

export interface ConnectionState {
  snapshot?: CampaignSnapshot;
  status: "connecting" | "live" | "lost" | "paused";
  /** Why the key no longer opens the campaign. */
  ended?: Problem;
}

/** Keeps a snapshot of the campaign up to date from its WebSocket. */
export class Connection {
  readonly state = signal<ConnectionState>({ status: "connecting" });
  private socket?: ReconnectingWebSocket;
  private timer?: ReturnType<typeof setTimeout>;
  /** The last socket delivered no message. Some proxies block WebSockets. */
  private blocked = false;
  private readonly closed = new AbortController();

  constructor(
    private readonly access: Access,
    private readonly onEntries: (entries: Entry[]) => void,
  ) {
    const untilClosed = { signal: this.closed.signal };
    addEventListener("online", () => this.check(), untilClosed);
    addEventListener("offline", () => this.socket?.reconnect(), untilClosed);
    document.addEventListener("visibilitychange", () => document.hidden || this.check(), untilClosed);
    this.connect();
  }

  /** Tests a live connection, or reconnects a lost one without waiting for the next retry. */
  check(): void {
    if (this.closed.signal.aborted || this.state.value.ended) return;
    if (this.state.value.status === "live") this.ping();
    else this.connect();
  }

  close(): void {
    this.closed.abort();
    this.disconnect();
  }

  private set(change: Partial<ConnectionState>): void {
    this.state.value = { ...this.state.value, ...change };
  }

  private schedule(delay: number, work: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(work, delay);
  }

  private connect(): void {
    this.disconnect();
    const socket: ReconnectingWebSocket = new ReconnectingWebSocket(
      () => this.refreshAndGetUrl(socket),
      ["interlude", this.access.key],
      {
        // The random part keeps the boards of a whole table from reconnecting at the same moment.
        minReconnectionDelay: FIRST_RETRY_MS * (1 + Math.random() / 2),
        maxReconnectionDelay: LONGEST_RETRY_MS,
        reconnectionDelayGrowFactor: 2,
        connectionTimeout: TIMEOUT_MS,
        maxEnqueuedMessages: 0,
      },
    );
    socket.onopen = () => this.expectMessage();
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onclose = socket.onerror = () => {
      clearTimeout(this.timer);
      this.set({ status: "lost" });
    };
    this.socket = socket;
  }

  private disconnect(): void {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onclose: null, onerror: null }).close();
    this.socket = undefined;
  }

  /**
   * Fetches the campaign before each attempt, because a browser is never told why a WebSocket was refused.
   * Where WebSockets are blocked, these fetches are what keeps the board up to date. Throwing fails the attempt.
   */
  private async refreshAndGetUrl(socket: ReconnectingWebSocket): Promise<string> {
    const view = socket === this.socket ? await clientOf(this.access)("GET /").catch(asProblem) : undefined;
    if (!view || socket !== this.socket) throw new Error("This socket has been replaced.");
    if (view instanceof Problem) {
      if (!isTemporary(view)) {
        this.disconnect();
        this.set({ ended: view });
      }
      throw view;
    }
    const old = this.state.value.snapshot;
    const missedChanges = this.blocked && !dequal(view, old?.campaign);
    const snapshot =
      old && !missedChanges ? { ...old, settingsVersion: old.settingsVersion + 1 } : freshSnapshot(view, old);
    this.set({ snapshot });
    this.blocked = true;
    return socketUrl(this.access, snapshot.campaign.head);
  }

  private receive(text: string): void {
    this.blocked = false;
    this.schedule(PING_INTERVAL_MS, () => this.ping());
    if (text === "pong") return;
    const message: LiveMessage = JSON.parse(text);
    if (message.type === "bye") {
      this.dismissed(message.code);
      return;
    }
    const before = this.state.value.snapshot;
    if (!before) return;
    this.set({ snapshot: withMessage(before, message), status: "live" });
    this.onEntries(message.entries.filter(({ id }) => message.type === "change" || id > before.campaign.head));
  }

  private dismissed(code: number): void {
    this.disconnect();
    this.set({ status: code === TOO_MANY_SOCKETS ? "paused" : "lost" });
    // If this tab replaced the key or deleted the campaign, the delay lets that answer arrive first.
    if (code !== TOO_MANY_SOCKETS) this.schedule(FIRST_RETRY_MS, () => this.connect());
  }

  private ping(): void {
    // The server sends no message when allowance accrues, so the campaign is loaded again after that time.
    const nextAccrual = this.state.value.snapshot?.campaign.accrual?.next;
    if (nextAccrual && Date.parse(nextAccrual) < Date.now()) {
      this.set({ status: "connecting" });
      this.connect();
      return;
    }
    this.socket?.send("ping");
    this.expectMessage();
  }

  /** A connection can die without closing, and only its silence shows that. */
  private expectMessage(): void {
    this.schedule(TIMEOUT_MS, () => this.socket?.reconnect());
  }
}

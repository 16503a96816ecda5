import { signal } from "@preact/signals";

export const STORAGE_VERSION = 1;
const PREFIX = "interlude:";
const DAMAGED_PREFIX = "interlude-damaged:";

export type StorageFault = "unsaved" | "newer";

interface StorageOptions<T> {
  /** What it holds until something is saved. */
  empty: T;
  /** Whether saved data has the shape that the page relies on. */
  isValid(data: T): boolean;
  /** A smaller value to keep when storage is full. */
  shrink?(data: T): T;
  /** Whether the value holds the user's own work. Saving that asks the browser never to clear the site's storage. */
  isOwnWork?(data: T): boolean;
}

const cells = new Map<string, Stored<unknown>>();
/** Rises when anything stored changes, in this tab or another. A component that reads it renders again. */
const revision = signal(0);

function changed(): void {
  revision.value++;
}

function readRevision(): number {
  return revision.value;
}

addEventListener("storage", changed);

/** Returns undefined if `work` throws, as storage does when it is full or turned off, and parsing does on damaged text. */
export function unlessThrown<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function write(key: string, text: string): boolean {
  return unlessThrown(() => localStorage.setItem(key, text) ?? true) ?? false;
}

let persistenceRequested = false;

/** Firefox shows a prompt for this, so it is asked once a visit. Plain HTTP has no `navigator.storage`. */
function requestPersistence(): void {
  if (!persistenceRequested) navigator.storage?.persist();
  persistenceRequested = true;
}

/** One value in localStorage, as `{ version, data }`. A component that calls `get` renders again when it changes. */
export class Stored<T> {
  private readonly key: string;
  private text: string | null = null;
  private saved: T;
  private value: T;
  private state: "valid" | "newer" | "damaged" = "valid";
  // Changes that could not be saved are replayed over whatever another tab saves meanwhile.
  private unsaved: ((value: T) => T)[] = [];

  constructor(
    readonly name: string,
    private readonly options: StorageOptions<T>,
  ) {
    this.key = PREFIX + name;
    this.saved = options.empty;
    this.value = options.empty;
  }

  get fault(): StorageFault | undefined {
    if (this.state === "newer") return "newer";
    return this.unsaved.length > 0 ? "unsaved" : undefined;
  }

  accepts(data: unknown): data is T {
    return !!unlessThrown(() => this.options.isValid(data as T));
  }

  get(): T {
    readRevision();
    const text = unlessThrown(() => localStorage.getItem(this.key)) ?? null;
    if (text !== this.text) this.load(text);
    return this.value;
  }

  /** `change` gets the latest value of any tab. It must be pure, as it may be run again. */
  update(change: (value: T) => T): void {
    this.value = change(this.get());
    this.unsaved.push(change);
    let next = this.state === "valid" ? this.value : undefined;
    while (next !== undefined && !this.save(next)) {
      if (![...cells.values()].some((other) => other !== this && other.freeSpace())) next = this.shrunk(next);
    }
    if (this.options.isOwnWork?.(this.value)) requestPersistence();
    changed();
  }

  /** Stops replaying the changes that could not be saved. */
  dropUnsaved(): void {
    this.unsaved = [];
    this.value = this.saved;
  }

  private load(text: string | null): void {
    const { version, data } = unlessThrown(() => JSON.parse(text ?? "")) ?? {};
    const isValid: boolean = version === STORAGE_VERSION && this.accepts(data);
    this.text = text;
    this.state = version > STORAGE_VERSION ? "newer" : "valid";
    if (text !== null && !isValid && this.state === "valid") {
      // Damaged text is removed only after a copy of it has been saved.
      if (write(`${DAMAGED_PREFIX}${Date.now()}:${this.key}`, text)) localStorage.removeItem(this.key);
      else this.state = "damaged";
    }
    this.saved = isValid ? data : this.options.empty;
    this.value = this.unsaved.reduce((value, change) => change(value), this.saved);
    if (text !== null && !isValid) queueMicrotask(changed);
  }

  private save(data: T): boolean {
    const text = JSON.stringify({ version: STORAGE_VERSION, data });
    if (!write(this.key, text)) return false;
    [this.text, this.saved, this.value, this.unsaved] = [text, data, data, []];
    return true;
  }

  private shrunk(data: T): T | undefined {
    const less = this.options.shrink?.(data);
    return less !== undefined && JSON.stringify(less).length < JSON.stringify(data).length ? less : undefined;
  }

  /** Shrinks, if it can, to make room for another. */
  private freeSpace(): boolean {
    const less = this.shrunk(this.get());
    return less !== undefined && this.state === "valid" && this.save(less);
  }
}

/** Returns the same `Stored` for every call with this name. */
export function stored<T>(name: string, options: StorageOptions<T>): Stored<T> {
  if (!cells.has(name)) cells.set(name, new Stored<unknown>(name, options));
  return cells.get(name) as Stored<T>;
}

export function storageFaults(): StorageFault[] {
  return [...new Set([...cells.values()].flatMap((cell) => cell.fault ?? []))];
}

function allKeys(): string[] {
  readRevision();
  return unlessThrown(() => Object.keys(localStorage)) ?? [];
}

/** Every stored value by its name, including the changes that could not be saved. */
export function readAll(): Record<string, unknown> {
  const saved = allKeys()
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => {
      const { version, data } = unlessThrown(() => JSON.parse(localStorage.getItem(key) ?? "")) ?? {};
      return version === STORAGE_VERSION ? [[key.slice(PREFIX.length), data]] : [];
    });
  const unsaved = [...cells.values()].filter(({ fault }) => fault === "unsaved").map((cell) => [cell.name, cell.get()]);
  return Object.fromEntries([...saved, ...unsaved]);
}

/** Replaces everything stored with these values or, if one doesn't fit, changes nothing. Returns whether they fit. */
export function writeAll(values: Record<string, unknown>): boolean {
  const ownKeys = (): string[] => allKeys().filter((key) => key.startsWith(PREFIX));
  const replaceWith = (texts: (readonly [key: string, text: string])[]): boolean => {
    for (const key of ownKeys()) localStorage.removeItem(key);
    return texts.every(([key, text]) => write(key, text));
  };
  const before = ownKeys().map((key) => [key, localStorage.getItem(key) ?? ""] as const);
  const after = Object.entries(values).map(
    ([name, data]) => [PREFIX + name, JSON.stringify({ version: STORAGE_VERSION, data })] as const,
  );
  if (!replaceWith(after)) {
    replaceWith(before);
    return false;
  }
  for (const cell of cells.values()) cell.dropUnsaved();
  requestPersistence();
  changed();
  return true;
}

/** Deletes every value whose name ends in `:scope`. */
export function discardScope(scope: string): void {
  for (const key of allKeys()) if (key.startsWith(PREFIX) && key.endsWith(`:${scope}`)) localStorage.removeItem(key);
}

function damagedKeys(): string[] {
  return allKeys().filter((key) => key.startsWith(DAMAGED_PREFIX));
}

/** Text that could not be read. */
export function damagedData(): string[] {
  return damagedKeys().map((key) => localStorage.getItem(key) ?? "");
}

export function discardDamagedData(): void {
  for (const key of damagedKeys()) localStorage.removeItem(key);
  changed();
}

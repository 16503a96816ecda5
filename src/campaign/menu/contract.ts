// What the menu sends to the page and to chat. It holds no code, so the page can import it.
import type { Odds } from "../../engine/run/odds.ts";
import type { Entry, Ref } from "../contract/entries.ts";

/** The character or party that a menu or an offer is about. */
export interface Subject extends Ref {
  kind: "character" | "party";
}

/** A value that can stand in a request's body. */
export type Value = string | number | boolean | null | Value[] | Body;

export type Body = { [field: string]: Value };

export interface Choice {
  label: string;
  /** A few words to show beside the label, such as a price. */
  hint?: string;
  value: Value;
  /** A request with this answer waits for the GM or for another player. */
  waits?: true;
}

/** One value of a request. */
export interface Ask {
  /** Where the answer goes in the offer's `body`, such as "options.spend" or "items.0.name". */
  field: string;
  title: string;
  description?: string;
  /**
   * "one" takes the value of one choice, and "several" a list of such values. The other kinds take what is typed, and
   * their choices are only the usual answers.
   */
  kind: "one" | "several" | "number" | "money" | "text" | "long-text";
  /** One page of them. */
  choices: Choice[];
  /** How many choices there are on all pages. A page leaves out any of its choices that would be refused. */
  total: number;
  /** The limits of a number. */
  min?: number;
  max?: number;
  /** Its choices depend on an earlier answer, so it has none until a step is sent that answer. */
  later?: true;
  /** It is an extra that most people want, so a form keeps it in view. */
  first?: true;
}

/** Whom a request would wait for. */
export interface Wait {
  /** Why the GM is asked, a phrase each. Empty if the GM is not. */
  gm: readonly string[];
  /** The characters whose players must agree. */
  consent: Ref[];
  /** The same as a sentence, such as "This waits for the GM: a journey." */
  text: string;
}

/** In the order in which a menu lists them. */
export type Group = "waiting" | "work" | "table" | "downtime" | "travel" | "goods" | "more";

interface Listed {
  /** Its `name`, followed by "@" and the id of the character, party or entry that it is about. It stays the same over time. */
  id: string;
  /** Such as "approve", "give-coins" or "end-session". An activity's is "do-" and its id, such as "do-carouse". */
  name: string;
  title: string;
  group: Group;
  about?: Subject;
  /** The id of the activity that it does. */
  activity?: string;
  /** The entry that it approves, declines, joins, undoes or reveals. */
  entry?: number;
}

/** Something that a member can do now. */
export interface Offer extends Listed {
  description?: string;
  /** It belongs on a first screen. Only a few offers do, and the rest belong behind "More". */
  first?: true;
  /** A sentence to show before it is done, because it takes something away. */
  warning?: string;
  method: string;
  /** Under /v1/campaigns/{id}. */
  path: string;
  /** What is already known of the request. */
  body: Body;
  /** The values that are still needed, in the order in which to ask for them. */
  asks: Ask[];
  /** Present if it will wait, whatever the answers. A step's `preview` has the last word. */
  waits?: Wait;
}

export interface Unavailable extends Listed {
  /** A sentence. */
  reason: string;
}

/** The answer to `GET /menu`. */
export interface Menu {
  /** Absent for the GM's menu of the whole table, and for a player who has no character. */
  about?: Subject;
  /** The most useful come first. */
  offers: Offer[];
  unavailable: Unavailable[];
  /** One page of the other characters and parties whose menus this member can open. */
  others: Subject[];
  othersTotal: number;
}

/** The answers so far, by the `field` of each ask. */
export type Answers = { [field: string]: Value };

/** What a request would do. Nothing has been rolled or changed. */
export interface Preview {
  /** For the button that does it, such as "Roll" or "Buy for 5 gp". It says "Roll" only if dice are rolled now. */
  button: string;
  /** What would happen, with the cost, the time and whom it waits for, a sentence each. It leaves out the odds. */
  lines: string[];
  /** In copper, for everyone together. */
  cost?: number;
  /** Such as "1 activity" or "5 days". */
  time?: string;
  /** Absent if no dice are rolled, or if the odds are secret. */
  odds?: Odds;
  waits?: Wait;
  /** Send it to `POST /menu/take`, which then refuses if the request would now cost or do something else. */
  seal: string;
}

interface Progress {
  /** Its `body` holds the answers so far, and its `asks` are those that remain. */
  offer: Offer;
  /** The answers that were accepted, in words. */
  answered: { field: string; title: string; label: string }[];
  /** Why the last answer was refused, as a sentence. `question` then asks for that value again. */
  problem?: string;
  /** Values that are not needed, answered or not, such as a quantity, companions or a note. */
  extras: Ask[];
}

/** The answer to `POST /menu/step`. The request's `search`, `offset` and `limit` choose the page of the question's choices. */
export type Step = Progress & ({ question: Ask; preview?: undefined } | { question?: undefined; preview: Preview });

/** The answer to `POST /menu/take`. */
export interface Taken {
  /** The entries that the request wrote or changed, each done, pending or declined. */
  entries: Entry[];
  /** What the entries don't say, such as why a request was skipped, a sentence each. */
  notes: string[];
}

/// <reference path="./saxen.d.ts" />
import { Parser } from "saxen";
import { LIMITS } from "../../engine/limits.ts";
import { pastLimit, type Refusal } from "../../engine/refusal.ts";
import { clipped, grouped } from "../../engine/words.ts";
import { countOf, IMPORT_LIMITS } from "../text.ts";
import { withoutEntities } from "./markup.ts";

/** Its name and those of its attributes are in lower case. */
export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: XmlElement[];
  text: string;
}

/** The elements that an importer looks into, each with the attributes that it reads, all in lower case. */
export type Wanted = Readonly<Record<string, readonly string[]>>;

function picked(attributes: Record<string, string>, wanted: readonly string[]): XmlElement["attributes"] {
  const kept: Record<string, string> = {};
  for (const key in attributes) {
    if (wanted.includes(key.toLowerCase())) kept[key.toLowerCase()] = withoutEntities(attributes[key] ?? "").trim();
  }
  return kept;
}

/**
 * Reads the root element. An element that is not wanted is kept without its contents, so that it can still be
 * reported. Entities that the file declares are never expanded, because they can be huge.
 */
export function readXml(text: string, wanted: Wanted, damaged: (why: string) => Refusal): XmlElement {
  if (countOf(text, "<") > IMPORT_LIMITS.tags)
    throw pastLimit(`An XML file has at most ${grouped(IMPORT_LIMITS.tags)} tags.`);
  if (countOf(text, "=") > IMPORT_LIMITS.attributes) {
    throw pastLimit(`An XML file has at most ${grouped(IMPORT_LIMITS.attributes)} attributes.`);
  }
  const document: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  const open: (XmlElement | undefined)[] = [document];
  const parser = new Parser();
  parser.on("openTag", (tag, attributes) => {
    if (open.length > LIMITS.nesting) throw damaged(`it nests more than ${LIMITS.nesting} deep.`);
    const name = tag.slice(tag.indexOf(":") + 1).toLowerCase();
    const parent = open.at(-1);
    const keys = parent && Object.hasOwn(wanted, name) ? wanted[name] : undefined;
    const element = { name, attributes: keys?.length ? picked(attributes(), keys) : {}, children: [], text: "" };
    parent?.children.push(element);
    open.push(keys && element);
  });
  parser.on("closeTag", () => open.pop());
  const append = (more: string): void => {
    const element = open.at(-1);
    if (element) element.text += more;
  };
  parser.on("text", (more) => open.at(-1) && append(withoutEntities(more)));
  parser.on("cdata", append);
  parser.on("error", ({ message }) => {
    throw damaged(`${clipped(message, LIMITS.name)}.`);
  });
  parser.parse(text.trim());
  const [root] = document.children;
  if (!root) throw damaged("it holds no element.");
  return root;
}

/** Every element at the end of a path of names. */
export function elementsAt(parent: XmlElement | undefined, ...path: readonly string[]): XmlElement[] {
  let found = parent ? [parent] : [];
  for (const step of path) found = found.flatMap(({ children }) => children.filter(({ name }) => name === step));
  return found;
}

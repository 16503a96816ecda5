import type {
  RESTPostAPIChatInputApplicationCommandsJSONBody as Command,
  APIApplicationCommandBasicOption as Option,
  APIApplicationCommandSubcommandOption as Subcommand,
} from "discord-api-types/v10";
import * as z from "zod";
import { metaOf, type Schema, unwrapped } from "../../engine/input/schemas.ts";
import type { Activity } from "../../engine/run/activity.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { clipped } from "../../engine/words.ts";
import { RULESETS } from "../../rules/index.ts";
import { inGroupsOf } from "../buttons.ts";
import { withoutMarks } from "../command/help.ts";
import { enumValuesOf, fieldsOf, isRequired, type Shape, typeOf } from "../command/shapes.ts";
import { VERBS } from "../linked/verbs/index.ts";
import { OPTION } from "./interaction.ts";

const CAPS = { characters: 8_000, options: 25, choices: 25, description: 100 };
/** Options that are too large to type into a chat field. */
const UNTYPED = new Set(["map", "table", "activities"]);

function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

function described(text: string): string {
  return clipped(withoutMarks(text), CAPS.description);
}

function plainOption(name: string, type: number, description: string, more: object = {}): Option {
  return { name, type, description, ...more } as Option;
}

export type Hints = Pick<z.GlobalMeta, "control" | "suggestions">;

/** Where an option's suggestions come from: itself, its entries, or their names. */
export function hintsOf(schema: Schema | undefined): Hints | undefined {
  if (!schema) return undefined;
  const { control, suggestions } = metaOf(schema);
  const { def } = unwrapped(schema)._zod;
  if (def.type === "record") return undefined;
  const names = control === "member" || control === "for-sale" || control?.startsWith("sheet:");
  if (suggestions || names) return { control: names ? control : undefined, suggestions };
  return hintsOf(def.type === "array" ? def.element : fieldsOf(schema).name);
}

/** Which descriptions are cut to a title: 0 none, 1 those of optional options, 2 of all options, 3 of activities too. */
type Brevity = number;

function isInteger(schema: Schema): boolean {
  return schema instanceof z.ZodNumber && schema.isInt;
}

function optionOf(key: string, schema: Schema, brevity: Brevity): Option {
  const { title = key, description, gm } = metaOf(schema);
  // A linked campaign supplies the GM's options, so Discord must not insist on them.
  const required = isRequired(schema) && !gm;
  const text = described(description && brevity < (required ? 2 : 1) ? `${title}: ${description}` : title);
  const option = (type: number, more?: object): Option => plainOption(kebab(key), type, text, { required, ...more });
  const choices = enumValuesOf(schema);
  if (choices.length > 0 && choices.length <= CAPS.choices) {
    return option(OPTION.string, { choices: choices.map((value) => ({ name: value, value })) });
  }
  if (typeOf(schema) === "boolean") return option(OPTION.boolean);
  if (typeOf(schema) === "number") return option(isInteger(unwrapped(schema)) ? OPTION.integer : OPTION.number);
  return option(OPTION.string, hintsOf(schema) && { autocomplete: true });
}

/** Options past Discord's limit are left out. They can still be typed into `more`. */
function subcommandOf(
  name: string,
  summary: string,
  own: readonly Option[],
  common: readonly Option[] = [],
): Subcommand {
  const added = common.filter((option) => !own.some((other) => other.name === option.name));
  const sorted = own.toSorted((a, b) => Number(b.required ?? false) - Number(a.required ?? false));
  const options = [...sorted.slice(0, CAPS.options - added.length), ...added];
  return { type: OPTION.subcommand, name, description: described(summary), options };
}

function optionsOf(shape: Shape, brevity: Brevity): Option[] {
  return Object.entries(shape)
    .filter(([, schema]) => !UNTYPED.has(metaOf(schema).control ?? ""))
    .map(([key, schema]) => optionOf(key, schema, brevity));
}

const MORE = plainOption("more", OPTION.string, "More, as name=value");
const CHARACTER = plainOption("character", OPTION.string, "Who does it", { autocomplete: true });
const WITH = plainOption("with", OPTION.string, "Who else is there", { autocomplete: true });
const GROUP = plainOption("group", OPTION.boolean, "Let others join first");
const ODDS = plainOption("odds", OPTION.boolean, "Only show the odds");
const FILE = plainOption("file", OPTION.attachment, "A Shadowdarklings, Foundry, D&D Beyond, .dnd4e or Interlude file");

function activityCommand(activity: Activity, brevity: Brevity): Subcommand {
  const { id, title, summary, who = "actor", gm } = activity;
  const company = [...(who === "actor" ? [] : [WITH]), ...(who === "party" && !gm ? [GROUP] : [])];
  const common = [CHARACTER, ...company, ...(gm ? [] : [ODDS]), MORE];
  return subcommandOf(id, brevity < 3 ? summary : title, optionsOf(activity.options.shape, brevity), common);
}

/** A command, an option or a choice. */
interface Counted {
  readonly name: string;
  readonly description?: string;
  readonly value?: unknown;
  readonly options?: readonly Counted[];
  readonly choices?: readonly Counted[];
}

/** Discord counts every name, description and choice against its cap. */
function charactersIn({ name, description = "", value = "", options = [], choices = [] }: Counted): number {
  const inner = [...options, ...choices].reduce((sum, child) => sum + charactersIn(child), 0);
  return `${name}${description}${value}`.length + inner;
}

function commandOf(name: string, description: string, options: Subcommand[]): Command {
  return { name, description, options, contexts: [0, 1], integration_types: [0] };
}

/** A command holds at most 25 subcommands. The rest go in further commands, named like `/townroad-2`. */
function inCommands<T>(name: string, entries: readonly T[]): [name: string, entries: T[]][] {
  return inGroupsOf(CAPS.options, entries).map((group, at) => [at === 0 ? name : `${name}-${at + 1}`, group]);
}

/** Each command gets the fullest wording that fits Discord's limit on characters. */
export function rulesetCommands({ id, title, activities }: Ruleset): Command[] {
  return inCommands(id, activities).map(([name, listed]) => {
    const worded = (brevity: Brevity): Command =>
      commandOf(
        name,
        `Activities of ${title}`,
        listed.map((activity) => activityCommand(activity, brevity)),
      );
    return [0, 1, 2].map(worded).find((command) => charactersIn(command) <= CAPS.characters) ?? worded(3);
  });
}

function downtimeCommands(): Command[] {
  const completed = { autocomplete: true };
  const verbs = VERBS.map(({ id, summary, options, takes }) =>
    subcommandOf(id, summary, optionsOf(options.shape, 1), takes === "sheet" ? [FILE, MORE] : takes ? [MORE] : []),
  );
  const subcommands = [
    subcommandOf("do", "Type any command, or pick one of the campaign's own activities.", [
      plainOption("command", OPTION.string, "Such as: learn Elvish int=14", { required: true, ...completed }),
    ]),
    subcommandOf("help", "List the activities, or explain one.", [
      plainOption("command", OPTION.string, "An activity or a command", completed),
    ]),
    subcommandOf("link", "Link this channel, or yourself, to a campaign by a code from its board.", [
      plainOption("code", OPTION.string, "The one-time code", { required: true }),
    ]),
    ...verbs,
  ];
  return inCommands("downtime", subcommands).map(([name, listed]) =>
    commandOf(name, "What characters do between adventures", listed),
  );
}

/** Each rule set has its own command, because a single command would exceed Discord's 8,000 characters. */
export function discordCommands(): Command[] {
  return [...downtimeCommands(), ...RULESETS.flatMap(rulesetCommands)];
}

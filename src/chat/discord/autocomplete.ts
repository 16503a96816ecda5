import type { APIApplicationCommandOptionChoice as Choice } from "discord-api-types/v10";
import { findNamed, fold } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import { RULESETS } from "../../rules/index.ts";
import { type Shape, typeOf } from "../command/shapes.ts";
import { slotIn } from "../command/slots.ts";
import type { Delivery, Server } from "../delivery.ts";
import { sendFromChannel } from "../linked/channel-campaign.ts";
import type { Unfinished } from "../linked/suggestions.ts";
import { VERBS } from "../linked/verbs/index.ts";
import { type Hints, hintsOf } from "./definitions.ts";
import { type Interaction, picked } from "./interaction.ts";

const MOST = { choices: 25, length: 100 };

function shapeFor([first = "", second = ""]: readonly string[]): Shape {
  const declared =
    RULESETS.find(({ id }) => id === first)?.activities.find(({ id }) => id === second) ??
    VERBS.find(({ id }) => id === first);
  return declared?.options.shape ?? {};
}

/** `inCampaign` gives undefined if the channel has no campaign that the sender may see. */
async function suggested(
  delivered: Interaction,
  inCampaign: (unfinished: Unfinished) => Promise<string[] | undefined>,
): Promise<string[]> {
  const { words, options } = picked(delivered);
  const { name = "", value = "" } = options.find(({ focused }) => focused) ?? {};
  const schema = slotIn("options", shapeFor(words), name)?.schema;
  // In a list, only the entry being typed is completed, and its quantity stays.
  const isList = name === "with" || (schema && typeOf(schema) === "array");
  const [, done = "", typed = `${value}`] = (isList && /^((?:.*[,;] ?)?(?:\d+ )?)(.*)$/s.exec(`${value}`)) || [];
  const matching = (known: readonly string[]): string[] => known.filter((each) => fold(each).includes(fold(typed)));
  if (name === "command") {
    const anywhere = RULESETS.flatMap(({ id, activities }) => activities.map((activity) => `${id} ${activity.id}`));
    return (await inCampaign({ control: "command", typed })) ?? matching(anywhere);
  }

  const { control, suggestions = [] }: Hints = (schema ? hintsOf(schema) : { control: "member" }) ?? {};
  const character = options.find((option) => option.name === "character" && !option.focused)?.value?.toString();
  const own = !schema && name === "character";
  const held = (control && (await inCampaign({ control, typed, character, own }))) || [];
  return [...held, ...matching(suggestions).filter((usual) => !findNamed(held, usual))].map((each) => done + each);
}

/** A refusal is not shown. For example, someone who has no character just gets no suggestions. */
export async function choicesFor(server: Server, delivery: Delivery, delivered: Interaction): Promise<Choice[]> {
  const values = await suggested(delivered, async (unfinished) => {
    const reply = await sendFromChannel(server, delivery, () => ({ unfinished })).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    return reply?.list?.choices.map(({ label }) => label);
  });
  const fitting = [...new Set(values)].filter((value) => value.length <= MOST.length);
  return fitting.slice(0, MOST.choices).map((value) => ({ name: value, value }));
}

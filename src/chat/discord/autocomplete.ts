import type { APIApplicationCommandOptionChoice as Choice } from "discord-api-types/v10";
import { findNamed, fold } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Env } from "../../env.ts";
import { originOf } from "../../links/answers.ts";
import { RULESETS } from "../../rules/index.ts";
import { type Shape, typeOf } from "../command/shapes.ts";
import { slotIn } from "../command/slots.ts";
import type { Delivery } from "../delivery.ts";
import type { ChannelCampaign } from "../linked/channel-campaign.ts";
import { campaignOf, chatIn } from "../linked/channel-campaign.ts";
import { CORE_VERBS, VERBS } from "../linked/verbs/index.ts";
import { type Hints, hintsOf } from "./hints.ts";
import { type Interaction, picked } from "./interaction.ts";

const MOST = { choices: 25, length: 100 };

function shapeFor([first = "", second = ""]: readonly string[]): Shape {
  const declared =
    RULESETS.find(({ id }) => id === first)?.activities.find(({ id }) => id === second) ??
    VERBS.find(({ id }) => id === first);
  return declared?.options.shape ?? {};
}

async function commandsAt(campaign: ChannelCampaign | undefined): Promise<string[]> {
  if (!campaign) return RULESETS.flatMap(({ id, activities }) => activities.map((activity) => `${id} ${activity.id}`));
  // The campaign's own come first, as no other command lists them.
  const ids = (await chatIn(campaign)).subjects.map(({ activity }) => activity.id).reverse();
  const typed = ids.map((id) => (CORE_VERBS.some((verb) => verb.id === id) ? `${campaign.ruleset.id} ${id}` : id));
  return [...typed, ...VERBS.map(({ id }) => id)];
}

async function suggested(campaign: ChannelCampaign | undefined, delivered: Interaction): Promise<string[]> {
  const { words, options } = picked(delivered);
  const { name = "", value = "" } = options.find(({ focused }) => focused) ?? {};
  const schema = slotIn("options", shapeFor(words), name)?.schema;
  // In a list, only the entry being typed is completed, and its quantity stays.
  const isList = name === "with" || (schema && typeOf(schema) === "array");
  const [, done = "", typed = `${value}`] = (isList && /^((?:.*[,;] ?)?(?:\d+ )?)(.*)$/s.exec(`${value}`)) || [];
  const matching = (known: readonly string[]): string[] => known.filter((each) => fold(each).includes(fold(typed)));
  if (name === "command") return matching(await commandsAt(campaign));

  const { control, suggestions = [] }: Hints = (schema ? hintsOf(schema) : { control: "member" }) ?? {};
  const character = options.find((option) => option.name === "character" && !option.focused)?.value?.toString();
  const own = !schema && name === "character";
  const held = campaign && control ? await campaign.call("namesFor", { control, typed, character, own }) : [];
  return [...held, ...matching(suggestions).filter((usual) => !findNamed(held, usual))].map((each) => done + each);
}

/** A refusal here is no news: whoever has no character simply gets no suggestions. */
export async function choicesFor(
  request: Request,
  env: Env,
  delivery: Delivery,
  delivered: Interaction,
): Promise<Choice[]> {
  const campaign = await campaignOf(env, originOf(request, env), delivery);
  const values = await suggested(campaign, delivered).catch((error) => {
    if (error instanceof Refusal) return suggested(undefined, delivered);
    throw error;
  });
  const fitting = [...new Set(values)].filter((value) => value.length <= MOST.length);
  return fitting.slice(0, MOST.choices).map((value) => ({ name: value, value }));
}

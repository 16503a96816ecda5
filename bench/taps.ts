import { discordButton, interactionFrom, SECRETS, signedForDiscord, TYPED } from "../test/support/chat.ts";
import { median, report } from "./measure.ts";
import { type Rig, send, withRig } from "./rig.ts";
import { gambler, Table } from "./table.ts";

const ROUNDS = 15;
const PLAYER = 2;

const SIZES = [
  { title: "6 characters, 30 prices", characters: 6, prices: 30 },
  { title: "500 characters, 3,000 prices", characters: 500, prices: 3_000 },
];

interface Control {
  readonly label?: string;
  readonly custom_id: string;
  readonly options?: readonly { label: string; value: string }[];
}

/** A message or a form, as Discord is sent it. */
interface Shown {
  readonly content?: string;
  readonly custom_id: string;
  readonly components: readonly { components: readonly Control[] }[];
}

function commandOf({ components, content }: Shown, wanted: RegExp): string {
  const controls = components.flatMap((row) => row.components);
  const choices = controls.flatMap(({ options, label = "", custom_id }) => options ?? { label, value: custom_id });
  const found = choices.find(({ label }) => wanted.test(label));
  if (!found) throw new Error(`There is no ${wanted} under: ${content}`);
  return found.value;
}

/** Discord answers every tap in its response, so the time to that response is the whole wait. */
async function measure(rig: Rig, size: (typeof SIZES)[number], channel: number): Promise<Map<string, number[]>> {
  const times = new Map<string, number[]>();
  const from = { channel, user: PLAYER, name: "Ann" };
  const timed = async (row: string, { path, headers, body }: ReturnType<typeof signedForDiscord>): Promise<Shown> => {
    const start = performance.now();
    const text = await send({ url: rig.origin + path, headers, body });
    if (row) times.set(row, [...(times.get(row) ?? []), performance.now() - start]);
    return JSON.parse(text).data;
  };
  const type = (row: string, line: string): Promise<Shown> => timed(row, TYPED.discord(line, from));
  const tap = (row: string, shown: Shown, label: RegExp): Promise<Shown> =>
    timed(row, discordButton(commandOf(shown, label), from));
  const fill = (row: string, { custom_id }: Shown, value: string): Promise<Shown> => {
    const data = { custom_id, components: [{ component: { value } }] };
    return timed(row, signedForDiscord({ ...interactionFrom(from), type: 5, data }));
  };
  const mustAct = ({ content }: Shown): void => {
    if (!content?.includes("/e/")) throw new Error(`Nothing was done: ${content}`);
  };

  const table = await Table.found(rig, "townroad");
  const { code } = await table.ask("/chat/code", {});
  const linking = await timed("", TYPED.discord(`link ${code}`, { channel }));
  await table.ask("/approve", { entry: Number(/entry (\d+)/.exec(linking.content ?? "")?.[1]) });
  await type("", "join");
  await table.ask("/characters", { character: gambler("Wren"), owner: "Ann" });
  for (let at = 1; at < size.characters; at++) await table.ask("/characters", { character: gambler(`Guest ${at}`) });
  const prices = Array.from({ length: size.prices }, (_, at) => ({ name: `Ware ${at % 10} no. ${at}`, cost: "1 gp" }));
  await send({ ...table.call("/settings", { houseRules: { prices } }), method: "PATCH" });
  await table.openTown();

  for (let round = 0; round < ROUNDS; round++) {
    mustAct(await type("Typed: gamble 2", "gamble 2"));
    mustAct(await type("Typed: buy", 'buy "Ware 1 no. 1"'));
    const menu = await type("A player's menu", "menu");
    await timed("The GM's menu", TYPED.discord("menu", { channel }));

    let gambling = await tap("Tap: Gamble", menu, /^Gamble/);
    if (!gambling.custom_id) gambling = await tap("", gambling, /^Type/);
    mustAct(await tap("Tap: Roll", await fill("Form: the wager, with the odds", gambling, "2"), /./));

    let buying = await tap("Tap: Buy", menu, /^Buy/);
    if (!buying.custom_id) buying = await tap("", buying, /^Search/);
    const found = await fill("Form: search the prices", buying, "Ware 1");
    mustAct(await tap("Tap: pay", await tap("Tap: an item, with its cost", found, /^Ware 1/), /./));
  }
  return times;
}

export function taps(): Promise<void> {
  return withRig(async (rig) => {
    const columns: Map<string, number[]>[] = [];
    for (const [place, size] of SIZES.entries()) columns.push(await measure(rig, size, place + 1));
    report(
      "The menu and each tap beside a typed command, median ms",
      ["Request", ...SIZES.map(({ title }) => title)],
      [...(columns[0]?.keys() ?? [])].map((row) => [row, ...columns.map((times) => median(times.get(row) ?? []))]),
    );
  }, SECRETS);
}

import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { HEX_KEY, TEXT_MAPPER, worldographer } from "../../test/support/maps.ts";

export const DICE = [
  ...["1d20+2", "2d20kh1+3", "4d6kl3", "d%", "(2d6 + 3) x 10", "2d1-d1+4", "1D8/2-1", "-3d4*(1d6/2)"],
  ...["6x 4d6r1dl1", "3#d66", "1d20+6 adv dex save", "2d6!>4[fire] + 1d8ro<=2 # smite", "900d20!>10", "d00 x 1,000"],
];

export const MONEY = ["3 gp 5 sp", "1,200 gp", "1200GP", "2.5 gold", "0.29", "-4 silver pieces and 2 cp", "1 200,5 gp"];

export const COMMANDS = [
  "shadowdark learn skill=Elvish name=Mira int=14 seed=oak",
  'townroad gamble wager="2 gp 5 sp" townLevel=3 gp=40 faces=12',
  "odds townroad crime crime=theft townLevel=2 stealth=7",
  'splat trade buy="2 rope at 1 gp, lantern at 5 gp" gp=9',
  "/downtime carouse 100 name=“Brim Qu’arkh” gp=120",
  "learn 'Old Elvish' repeat=3 faces=2,2,2",
  "splat award -2 sheet.xp=5",
  "shadowdark journey hexes=3 rations=4",
  "roll 2d20kh1+3",
  "help craft",
  "shadowdark buy three torches and a rope for 1gp gp=9",
  "5e craft Longsword for 3 days gp=20",
  "roll 6x 4d6dl1 # stats",
];

const filesIn = (folder: string): string[] =>
  readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "utf8"));
const TABLE_FILES = filesIn("test/fixtures/tables");
const HTML_TABLE =
  "<table>\n<tr>\n<th>d2</th><th>Item</th><th>Cost</th>\n</tr>\n<tr><td>1-2</td><td>Rope</td><td>1 GP</td></tr>\n</table>";

export const BUILDER_FILES = [readFileSync("test/fixtures/sheets/character-builder.dnd4e", "utf8")];

export const TABLES = [
  ...TABLE_FILES,
  HTML_TABLE,
  'Roll,Text,XP\n1-3,"A barn, again",2\n4+,Gain a luck token,4',
  "\ufeffRevels;;\r\n;;\r\nMin;Max;Result\r\n1;5;Lose 10% of your gold\r\n6;;You gain an ally",
  "| d8 | Outcome |\n|---|---|\n| 1–4 | **Fined** |\n| 5+ | Gain 3 XP |",
  "d100 Event\n01-95 You owe\n20 gp to a cook. Gain 2 XP.\n96-00 You find a magic item",
  "d4\tText\td4\tText\n1\tRain\t3\tFog\n2\tHail\t4\tSun",
  "1. Eels\n2) Geese\n3 or more: Bees",
];

export const PRICES = [
  ...TABLE_FILES.filter((file) => /\d ?[gs]p|cost/i.test(file)),
  HTML_TABLE,
  'Item,Cost,Kind,Level\nRope,1 gp,gear,1\nPlate,"1,200 gp",,',
  "Rope, 60' ..... 1 gp\n- Lantern (3gp 5sp)\nOil: 0.5",
  "Name\tgp\tsp\nTorch\t0\t5\nTotal\t0\t5",
];

/** The rows of a workbook's sheet. */
export const SHEET_XML = [
  '<row r="1"><c r="A1" t="inlineStr"><is><t>Rope</t></is></c><c r="B1"><v>1.5</v></c></row><row r="3" ht="9"/>',
  '<row r="2"><c r="B2" t="str"><v>Salt &amp; ale</v></c><c r="C2"><v>3</v></c><c r="D2" t="e"><v>#REF!</v></c></row>',
];

export const ROSTERS = [
  readFileSync("test/fixtures/roster.csv", "utf8"),
  "Name;Party;Class;HP;Str;Dex;GP;SP;Rations;Stress\nWolves\nAnn;Wolves;Fighter 3 / Wizard 2;7/12;16 (+3);9;1.204,5;3;2,5;(2)",
  "| # | PC | Purse | Max HP | Int |\n|-|-|-|-|-|\n| 1 | **Bo** | 4 pp 3 gp | 9 | +2 |",
];

export const MAPS = [
  '```text-mapper\noption horizontal\n010100 fields town name="[[A|B]]" 20\n01.02.01 swamp2\n-0101-0102 trail "Old Way"\n```',
  "Hex;Terrain;Location;Danger;Road;Notes;Encounter\n0101;Lava Fields;Fallow;high;x;A spy;\n0102;Lake/Forest;;odd;;;Owls",
  "0101,Plains,Fallow\n0102,Forest,",
  TEXT_MAPPER,
  HEX_KEY,
  '{"columns":2,"rows":2,"grid":{"land":["fl","p."]},"hexes":{"0101":{"label":"Keep"}}}',
];

const DRAWN = `<gridandnumbering numberFirstCol="0" numberFirstRow="1"/>
<shapes><shape tags="river"><p type="m" x="150" y="150"/><p x="400" y="600"/></shape></shapes>
<notes><note key="WORLD,150,150" title="Caf&#233;"><notetext><![CDATA[<p>Dry</p>]]></notetext></note></notes>`;

export const WORLDOGRAPHER = ["COLUMNS", "ROWS"].map((layout) =>
  new TextDecoder("utf-16be").decode(gunzipSync(worldographer(layout))).replace("</map>", `${DRAWN}</map>`),
);

export const FORMULAS = [
  ...["stake*2", "5+2d10", "-total/2", "max(level-1, 1)*days sp", "pay(level, rank)*days", "(days)d6+cha"],
  ...["floor(stake/3)+degree", "min(party, 3)x10 gp"],
];

export const SHEETS = [
  ...["shadowdarklings", "foundry-1", "foundry-4", "foundry-dnd4e", "foundry-dnd5e", "beyond"].map((name) =>
    readFileSync(`test/fixtures/sheets/${name}.json`, "utf8"),
  ),
  '{"name":"Mira","hp":{"current":6,"max":14},"stats":{"dex":16},"learning":{"Elvish":15},"items":[{"name":"Rope","cost":"1 gp"}]}',
  '{"ruleset":"townroad","character":{"name":"Odile","skills":{"Stealth":7},"coins":{"gp":4},"projects":[{"name":"Sword","goal":9}]}}',
  '{"ruleset":"splat","party":[{"name":"Ann","modifiers":{"str":1},"contacts":[{"name":"Zed","attitude":"foe"}]}]}',
];

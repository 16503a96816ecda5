import { cpus } from "node:os";
import { campaign } from "./campaign.ts";
import { chat } from "./chat.ts";
import { coldStart } from "./cold-start.ts";
import { crowds } from "./crowds.ts";
import { firstVisit } from "./first-visit.ts";
import { heavy } from "./heavy.ts";
import { interfaces } from "./interfaces.ts";
import { ledger } from "./ledger.ts";
import { limits } from "./limits.ts";
import { maps } from "./maps.ts";
import { menu } from "./menu.ts";
import { notation } from "./notation.ts";
import { pictures } from "./pictures.ts";
import { rates } from "./rates.ts";
import { soak } from "./soak.ts";
import { startup } from "./startup.ts";
import { stress } from "./stress.ts";
import { taps } from "./taps.ts";

type Section = (argument?: string) => void | Promise<void>;

const USUAL: Record<string, Section> = {
  notation,
  rates,
  interfaces,
  heavy,
  maps,
  pictures,
  campaign,
  crowds,
  ledger,
  menu,
  chat,
  taps,
  limits,
  startup,
  "cold-start": coldStart,
  "first-visit": firstVisit,
};
/** These take long, so they run only when named. */
const SECTIONS: Record<string, Section> = { ...USUAL, soak, stress };

const [chosen, argument] = process.argv.slice(2);
if (chosen && !SECTIONS[chosen]) throw new Error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
console.log(`${cpus().length} cores, ${process.arch}, Node ${process.version}`);
for (const name of chosen ? [chosen] : Object.keys(USUAL)) await SECTIONS[name]?.(argument);

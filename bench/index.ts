import { cpus } from "node:os";
import { notation } from "./notation.ts";
import { rates } from "./rates.ts";

const SECTIONS: Record<string, (filter?: string) => void | Promise<void>> = { notation, rates };

const [chosen, filter] = process.argv.slice(2);
if (chosen && !SECTIONS[chosen]) throw new Error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
console.log(`${cpus().length} cores, ${process.arch}, Node ${process.version}`);
for (const name of chosen ? [chosen] : Object.keys(SECTIONS)) await SECTIONS[name]?.(filter);

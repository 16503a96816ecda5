import { type Named, unusedName } from "../../engine/names.ts";
import { mixOf } from "./colour.ts";

const FIRST =
  "Aldith Bram Cerys Dunstan Elspeth Fenn Gisla Hob Isaude Jory Kestrel Lambert Maud Nils Oda Perrin Quill Rohese Sabin Tamsin Ulric Vesna Wystan Yrsa Zeb Anwen Corbin Dagny Emeric".split(
    " ",
  );
const LAST =
  "Ashdown Barleycorn Crake Dunmore Eelbeck Farthing Gorse Halfpenny Inkle Juniper Kettle Larkspur Mossop Nettle Oxlade Pike Quarrel Rushlight Sallow Tallow Underbough Vetch Wicket".split(
    " ",
  );

/**
 * A name for someone just met, which the table is free to replace. It takes no die, so typed dice
 * stay those of the rule; `salt` (whose contact, what was rolled) keeps the names varied.
 */
export function workingName(known: readonly Named[], salt: string): string {
  const mix = mixOf(salt, known.length);
  return unusedName(known, `${FIRST[mix % FIRST.length]} ${LAST[mix % LAST.length]}`);
}

import * as z from "zod";
import { name } from "../../../engine/input/fields.ts";
import { packsOf } from "../../../rules/packs.ts";
import { badCommand } from "../../command/terms.ts";
import { posted } from "../posting.ts";
import { verb } from "../verb.ts";

export const pack = verb({
  id: "pack",
  synonyms: ["packs", "add pack"],
  summary: "See the packs of activities that come with the rules, or add one.",
  example: "pack",
  options: z.strictObject({
    pack: name.optional().meta({ title: "Pack", description: "Its title." }),
    add: z.boolean().optional().meta({ title: "Add it", description: "Default: only show what it would change." }),
  }),
  main: "pack",
  gm: true,
  phrase: (words, _chat, word) => ({ add: word === "add pack" || words.takeFirst("add") ? true : undefined }),
  async run(chat, { pack: title = packsOf(chat.ruleset)[0]?.title, add }) {
    if (title === undefined)
      throw badCommand(`${chat.ruleset.title} comes with no pack. Add a pack's file on the board, under House rules.`);
    if (add) return posted(chat, await chat.call("addPack", { pack: title }));
    const preview = await chat.call("previewPack", { pack: title });
    return {
      title: preview.title,
      text: preview.description,
      sections: [
        { heading: "Adds", lines: preview.adds },
        { heading: "Replaces", lines: preview.replaces },
      ],
      buttons: [{ label: "Add it", command: `pack add ${preview.title}` }],
      aside: true,
    };
  },
});

import { announceOperations } from "../announce/index.ts";
import { chatOperations } from "../chat/index.ts";
import type { Declared, Operation } from "../operation.ts";
import { act, odds, roll } from "./actions.ts";
import { reveal, undo, writeFindings } from "./amendments.ts";
import { approve, decline, joinAction } from "./approvals.ts";
import { create, deleteCampaign, view } from "./campaign.ts";
import { addCharacter, assignCharacter, character, retireCharacter } from "./characters.ts";
import { exportFile } from "./export.ts";
import { give } from "./gifts.ts";
import { importCampaign, importPart } from "./import.ts";
import { entry, linkedEntry, log, tally } from "./log.ts";
import { csvFile, recapFile } from "./log-files.ts";
import { addMember, changeMember, invitation, join, removeMember, replaceInvite, replaceKey } from "./people.ts";
import { dropProject, shareProject } from "./projects.ts";
import { changeSettings, rulesInForce, settings } from "./settings.ts";
import { editCharacter, importCharacter, replaceCharacter } from "./sheets.ts";
import { endDowntime, move, openDowntime } from "./time.ts";

const declared: Declared = {
  ...{ view, deleteCampaign, settings, changeSettings, importPart },
  ...{ invitation, replaceInvite, join, addMember, changeMember, replaceKey, removeMember },
  ...{ addCharacter, character, editCharacter, replaceCharacter, importCharacter, assignCharacter, retireCharacter },
  ...{ openDowntime, endDowntime, move },
  ...{ act, odds, joinAction, roll, give, shareProject, dropProject },
  ...{ approve, decline, undo, reveal, writeFindings, log, entry, tally },
};

/** Everything that a campaign does. The HTTP routes and their documentation derive from this. */
export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  Object.entries({
    ...declared,
    ...{ create, importCampaign, exportFile, csvFile, recapFile, rulesInForce, linkedEntry },
    ...chatOperations,
    ...announceOperations,
  }),
);

import { act, odds, roll } from "./actions/operations.ts";
import { announceOperations } from "./announce/index.ts";
import { approve, decline, joinAction } from "./approvals/operations.ts";
import { exportFile } from "./backup/export.ts";
import { importCampaign, importPart } from "./backup/import.ts";
import { addCharacter, assignCharacter, character, retireCharacter } from "./characters/operations.ts";
import { editCharacter, importCharacter, replaceCharacter } from "./characters/sheets.ts";
import { chatOperations } from "./chat-links/index.ts";
import { give } from "./gifts/operations.ts";
import { reveal, undo, writeFindings } from "./log/amendments.ts";
import { csvFile, recapFile } from "./log/downloads.ts";
import { entry, linkedEntry, log, tally } from "./log/operations.ts";
import {
  addMember,
  changeMember,
  invitation,
  join,
  removeMember,
  replaceInvite,
  replaceKey,
} from "./members/operations.ts";
import type { Declared, Operation } from "./operation.ts";
import { create, deleteCampaign, view } from "./overview/operations.ts";
import { dropProject, shareProject } from "./projects/operations.ts";
import { changeSettings, rulesInForce, settings } from "./settings/operations.ts";
import { endDowntime, move, openDowntime } from "./time/operations.ts";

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

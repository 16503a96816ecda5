// Every operation of a campaign. Its route, its OpenAPI entry and its client's types follow from its declaration.
export { act, odds, roll } from "./actions/operations.ts";
export { startAnnouncing, stopAnnouncing } from "./announce/operations.ts";
export { approve, approveAll, decline, joinAction } from "./approvals/operations.ts";
export { exportFile } from "./backup/export.ts";
export { importPart } from "./backup/import.ts";
export { adjustCharacter } from "./characters/adjust.ts";
export { changeContact } from "./characters/contacts.ts";
export { setLife } from "./characters/life.ts";
export { addCharacter, assignCharacter, character } from "./characters/operations.ts";
export { editCharacter, importCharacter, replaceCharacter } from "./characters/sheets.ts";
export {
  chat,
  dropChannel,
  dropPerson,
  issueCode,
  linkFounder,
  moveChannel,
  redeemCode,
} from "./chat-links/operations.ts";
export { give } from "./gifts/operations.ts";
export { addNote, dropNote, notes, shareNote } from "./ledger/notes.ts";
export { applyRoster, rosterFile } from "./ledger/roster.ts";
export { statement, statementFile } from "./ledger/statement.ts";
export { dropUpkeep, settleDebt, setUpkeep, upkeep } from "./ledger/upkeep-operations.ts";
export { reveal, writeFindings } from "./log/amendments.ts";
export { csvFile } from "./log/csv.ts";
export { markSeen, news } from "./log/news.ts";
export { entry, linkedEntry, log, tally } from "./log/operations.ts";
export { recap, recapFile } from "./log/recap.ts";
export { undo } from "./log/undo.ts";
export {
  addMember,
  changeMember,
  invitation,
  join,
  recover,
  removeMember,
  replaceInvite,
  replaceKey,
} from "./members/operations.ts";
export { menu, menuStep, menuTake } from "./menu/operations.ts";
export { create, deleteCampaign, view } from "./overview/operations.ts";
export { changeParty, createParty, disbandParty } from "./parties/operations.ts";
export { sellFromStash } from "./parties/sale.ts";
export { changeProject, dropProject, shareProject } from "./projects/operations.ts";
export { addPack, previewPack } from "./settings/house-rules.ts";
export { changeSettings, customActivities, settings } from "./settings/operations.ts";
export { prices, setPrice } from "./settings/prices.ts";
export { endDowntime, openDowntime } from "./time/operations.ts";
export { endSession } from "./time/session.ts";
export { describePlace } from "./travel/map.ts";
export { linkedLeg, linkedMap, mapLink } from "./travel/map-links.ts";
export { mapView, move, revealHexes } from "./travel/operations.ts";

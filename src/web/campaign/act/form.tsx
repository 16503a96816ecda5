import type { ComponentChildren } from "preact";
import type { CharacterView, Entry } from "../../../campaign/contract.ts";
import { own } from "../../../engine/records.ts";
import type { Options } from "../../../engine/run/activity.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { withFields } from "../../activity/options.ts";
import { ActivityForm, type ActivityFormProps } from "../../table/activity-form.tsx";
import type { Attempt } from "../../table/table.ts";
import { useBoard } from "../context.ts";
import { actionRequest, campaignTable } from "../table.ts";

/** Shows the campaign's own values as the defaults of the GM's options, and folds those away or brings them forward. */
function withCampaignDefaults(activity: ActivityEntry, supplied: Options, folded: boolean): ActivityEntry {
  if (activity.gm) return activity;
  return withFields(activity, (key, field) => {
    if (!field.gm) return field;
    const held = own(supplied, key);
    const fits = held !== undefined && (field.enum?.some((choice) => choice === held) ?? true);
    // A folded yes or no can be left unset. In view it would be a checkbox, which always means one or the other.
    const advanced = folded || (field.advanced && field.type === "boolean");
    return { ...field, advanced, ...(fits && { default: held }) };
  });
}

interface Props extends Omit<ActivityFormProps, "table" | "party" | "submit"> {
  /** Replaces the usual request, which does the activity. */
  submit?(attempt: Attempt): Promise<Entry>;
  onDone?(entry: Entry): void;
  party: readonly CharacterView[];
  /** The GM's options are what this form is for, so they are not folded away. */
  ruling?: boolean;
}

/** An activity's whole form, at the campaign's table. */
export function CampaignActivityForm({ activity, party, ruling, submit, onDone, ...form }: Props): ComponentChildren {
  const board = useBoard();
  const { campaign, settings, send } = board;
  const act = async (attempt: Attempt): Promise<void> => {
    const entry = await (submit?.(attempt) ?? send("POST /actions", actionRequest(party, attempt)));
    onDone?.(entry);
  };
  // The actor can work on a shared project as on their own.
  const shared = campaign.projects.filter(({ finished }) => !finished);
  return (
    <ActivityForm
      verb={({ open, ask }) => (open ? "Propose" : ask ? "Ask the GM" : undefined)}
      hideOdds={activity.gm}
      {...form}
      submit={act}
      table={campaignTable(board)}
      activity={withCampaignDefaults(activity, { ...settings.standing, ...party[0]?.place }, !ruling)}
      party={party.map(({ id, character }, index) => ({
        id,
        sheet: index === 0 ? { ...character, projects: [...character.projects, ...shared] } : character,
      }))}
    />
  );
}

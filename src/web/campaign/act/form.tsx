import type { ComponentChildren } from "preact";
import type { CharacterView, Entry } from "../../../campaign/contract.ts";
import type { Options } from "../../../engine/run/activity.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { withFields } from "../../activity/attempt.ts";
import { ActivityForm, type ActivityFormProps } from "../../table/activity-form.tsx";
import { useBoard } from "../context.ts";
import { campaignTable } from "../table.ts";

/** Shows the campaign's own values as the defaults of the GM's options, and folds those away or brings them forward. */
function withCampaignDefaults(activity: ActivityEntry, supplied: Options, folded: boolean): ActivityEntry {
  if (activity.gm) return activity;
  return withFields(activity, (key, field) => {
    if (!field.gm) return field;
    const held = Object.hasOwn(supplied, key) ? supplied[key] : undefined;
    const fits = held !== undefined && (field.enum?.some((choice) => choice === held) ?? true);
    // An unticked box would be a ruling, where there should be none.
    const advanced = folded || (field.advanced && field.type === "boolean");
    return { ...field, advanced, ...(fits && { default: held }) };
  });
}

interface Props extends Omit<ActivityFormProps<Entry>, "table" | "party"> {
  party: readonly CharacterView[];
  /** The GM's options are what this form is for, so they are not folded away. */
  ruling?: boolean;
}

/** An activity's whole form, at the campaign's table. */
export function CampaignActivityForm({ activity, party, ruling, ...form }: Props): ComponentChildren {
  const board = useBoard();
  const { campaign, settings } = board;
  // The actor can work on a shared project as on their own.
  const shared = campaign.projects.filter(({ finished }) => !finished);
  return (
    <ActivityForm
      verb={({ open, ask }) => (open ? "Propose" : ask ? "Ask the GM" : undefined)}
      hideOdds={activity.gm}
      {...form}
      table={campaignTable(board)}
      activity={withCampaignDefaults(activity, { ...settings.standing, ...party[0]?.place }, !ruling)}
      party={party.map(({ id, character }, index) => ({
        id,
        sheet: index === 0 ? { ...character, projects: [...character.projects, ...shared] } : character,
      }))}
    />
  );
}

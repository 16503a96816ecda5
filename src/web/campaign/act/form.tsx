import type { ComponentChildren } from "preact";
import type { CharacterView } from "../../../campaign/contract.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import type { Odds } from "../../../engine/run/odds.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import type { Attempt } from "../../activity/attempt.ts";
import { ActivityForm, type ActivityFormProps } from "../../activity/form.tsx";
import { Problem } from "../../api.ts";
import { fieldsOf, type Schema } from "../../form/schema.ts";
import type { RequestFor } from "../connection/client.ts";
import { useSession } from "../session.ts";
import { isWithheld, withCampaignDefaults } from "./available.ts";

export type ActionRequest = RequestFor<"POST /actions"> & Attempt;

interface Props
  extends Pick<ActivityFormProps, "options" | "onOptions" | "hidden" | "verb" | "children" | "isUntouched"> {
  activity: ActivityEntry;
  party: readonly CharacterView[];
  /** More of the request. */
  terms: Fields;
  /** The GM's options are what this form is for. */
  ruling?: boolean;
  /** There are no odds to be had, as yet or for this member. */
  hideOdds?: boolean;
  submit(request: ActionRequest): Promise<unknown>;
}

/** The Roll view's form, with the campaign's odds and only the options that this member may give. */
export function ActionForm({
  activity,
  party,
  terms,
  ruling,
  hideOdds,
  submit,
  children,
  ...form
}: Props): ComponentChildren {
  const { campaign, settings, ruleset, isGm, send, to } = useSession();
  const hidden = (key: string, field: Schema): boolean => isWithheld(key, field, isGm) || !!form.hidden?.(key, field);
  const left = fieldsOf(activity.options).flatMap(([key, field]) => (hidden(key, field) ? [key] : []));
  const requestOf = ({ seed: _, ...attempt }: Attempt): ActionRequest => ({
    ...attempt,
    options: Object.fromEntries(Object.entries(attempt.options).filter(([key]) => !left.includes(key))),
    characters: party.map(({ id }) => id),
    ...terms,
  });
  const odds = async (attempt: Attempt): Promise<Odds | Problem | undefined> => {
    const answer = await send("POST /odds", {
      ...requestOf(attempt),
      ask: undefined,
      open: undefined,
      note: undefined,
    });
    // Odds that would give away the map are no obstacle, nor is what joining or the GM may yet settle.
    const passing = answer instanceof Problem && (answer.code === "secret" || terms.open || terms.ask);
    return passing ? undefined : answer;
  };

  // Odds are not asked for where they are sure to be refused.
  const [leader] = party;
  const idle = leader && !terms.free && leader.allowance.left < activity.spends;

  // The actor can work on a shared project as on their own.
  const shared = campaign.projects.filter(({ finished }) => !finished);
  const sheets = party.map(({ character }, index) =>
    index === 0 ? { ...character, projects: [...character.projects, ...shared] } : character,
  );
  return (
    <ActivityForm
      {...form}
      activity={withCampaignDefaults(activity, { ...settings.standing, ...party[0]?.place }, !ruling)}
      unit={ruleset.unit}
      mend={
        leader && (
          <p class="hint">
            If the sheet is out of date, <a href={to("character", leader.id, "edit")}>change it</a>.
          </p>
        )
      }
      party={sheets}
      hidden={hidden}
      context={[
        party.map(({ allowance, place }) => [allowance, place]),
        campaign.settingsEntry,
        left,
        { ...terms, note: 0 },
      ]}
      odds={activity.gm || idle || hideOdds ? undefined : (odds as ActivityFormProps["odds"])}
      roll={async (attempt) => (party.length > 0 ? submit(requestOf(attempt)) : new Problem("Pick who takes part."))}
    >
      {idle && (
        <p class="notice">{leader.character.name} has no time for this. The GM opens downtime, or can make it free.</p>
      )}
      {children}
    </ActivityForm>
  );
}

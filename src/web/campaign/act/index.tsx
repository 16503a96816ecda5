import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CharacterView, Entry } from "../../../campaign/contract.ts";
import type { Offer } from "../../../campaign/menu/contract.ts";
import { isRecord } from "../../../engine/records.ts";
import { Loading, lazy } from "../../shell/lazy.tsx";
import { NamePicker, refsOf } from "../components/name-picker.tsx";
import { type PageProps, useBoard } from "../context.ts";
import { WithOffer } from "../menu/offer-page.tsx";
import { showResult } from "../menu/offers.tsx";
import { CampaignActivityForm } from "./form.tsx";

const JourneyForm = lazy(async () => (await import("../map/journey.tsx")).JourneyForm);

function Act({ offer }: { offer: Offer }): ComponentChildren {
  const board = useBoard();
  const { active, activities } = board;
  // The offer names characters, or a whole party.
  const named = [offer.body.characters ?? []].flat();
  const [ids, setIds] = useState(() =>
    named.flatMap((name) => active.filter(({ id, party }) => id === name || party === name).map(({ id }) => id)),
  );
  const party = ids.flatMap((id): CharacterView | [] => active.find((view) => view.id === id) ?? []);
  const onDone = (entry: Entry): void => showResult(board, { entries: [entry], notes: [] });
  const activity = activities.find(({ id }) => id === offer.activity);
  if (!activity) return <Loading />;
  const picker = activity.who !== "actor" && active.length > 1 && (
    <NamePicker label="Who takes part" several among={refsOf(active)} picked={ids} onPicked={setIds} />
  );
  if (activity.journey) {
    return (
      <JourneyForm activity={activity} party={party} onDone={onDone}>
        {picker}
      </JourneyForm>
    );
  }
  return (
    <div class="stack narrow">
      {picker || <p class="eyebrow">{offer.about?.name}</p>}
      <CampaignActivityForm
        activity={activity}
        party={party}
        initial={isRecord(offer.body.options) ? offer.body.options : {}}
        onDone={onDone}
      />
      {offer.waits && <p class="hint">{offer.waits.text}</p>}
    </div>
  );
}

/** An offer's activity with all of its options, such as shares, repeats and dice rolled by hand. */
export function ActPage({ at: [id = ""] }: PageProps): ComponentChildren {
  return <WithOffer id={id}>{({ offer }) => <Act offer={offer} />}</WithOffer>;
}

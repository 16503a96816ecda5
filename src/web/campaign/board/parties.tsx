import type { ComponentChildren } from "preact";
import type { Ref } from "../../../campaign/contract/entries.ts";
import type { CharacterView, Stash } from "../../../campaign/contract/views.ts";
import { formatMoney, worth } from "../../../engine/sheet/money.ts";
import { capitalised, listed } from "../../../engine/words.ts";
import { dateOf } from "../../../present/date.ts";
import { travelOf } from "../../activity/journey.ts";
import { useSearch } from "../components/name-picker.tsx";
import { Panel } from "../components/panel.tsx";
import { useSession } from "../session.ts";
import { belongingsInWords, fewNames, MAX_NAMED, whereaboutsInWords } from "../words.ts";
import { PURSE } from "./give.tsx";

/** A party or, with no id, those who are in none. */
interface Group {
  readonly id?: string;
  readonly name: string;
  readonly stash: Stash;
  readonly members: readonly CharacterView[];
}

function GroupCard({ group: { id, name, stash, members } }: { group: Group }): ComponentChildren {
  const { campaign, activities, controlled, isGm, to } = useSession();
  const day = members.length > 0 ? Math.min(...members.map((member) => member.day)) : campaign.day;
  const away = members.filter((member) => member.day > day);
  const free = members.filter(({ allowance }) => allowance.open && allowance.left > 0);
  const travel = travelOf(activities);
  const leader = members.find((member) => member.travelling) ?? members[0];
  const steps = id === undefined ? [] : [id];
  return (
    <Panel title={name} class="group-card" aside={<b class="coins">{formatMoney(worth(stash.coins))}</b>}>
      <div class="stack tight">
        {members.length > 0 && (
          <p>
            {capitalised(whereaboutsInWords(members))} · {dateOf(day, campaign.calendar)}
          </p>
        )}
        {id !== undefined && (
          <p class="hint">{members.length > 0 ? `${fewNames(members)}.` : "It has no member in play."}</p>
        )}
        {away.length > 0 && (
          <p class="hint">
            Away:{" "}
            {listed(
              away
                .slice(0, MAX_NAMED)
                .map(({ character, day: until }) => `${character.name} until ${dateOf(until, campaign.calendar)}`),
            )}
            .
          </p>
        )}
        {free.length > 0 && <p class="hint">Downtime to spend: {fewNames(free)}.</p>}
        <p class="hint">Stash: {belongingsInWords(stash)}.</p>
      </div>
      <div class="row">
        {isGm && id !== undefined && (
          <a class="button" href={to("session", ...steps)}>
            End session
          </a>
        )}
        {isGm && travel && leader && (
          <a class="button" href={to("act", travel.id, leader.id)}>
            {leader.travelling ? "Carry on" : "Travel"}
          </a>
        )}
        {(isGm || controlled.length > 0) && (
          <a class="button quiet" href={to("give", id ?? PURSE)}>
            Use the stash
          </a>
        )}
        {isGm && id !== undefined && (
          <a class="button quiet" href={to("party", id)}>
            Change
          </a>
        )}
      </div>
    </Panel>
  );
}

/** Each party with its place, date and stash. */
export function Parties(): ComponentChildren {
  const { campaign, active, controlled, isGm } = useSession();
  const isOwn = ({ id }: Ref): boolean => !isGm && controlled.some(({ party }) => party === id);
  const [parties, search] = useSearch(
    campaign.parties.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a))),
    "Parties",
  );
  const membersOf = (id: string | undefined): CharacterView[] => active.filter(({ party }) => party === id);
  const { stash } = campaign;
  const others = {
    name: campaign.parties.length > 0 ? "In no party" : "The party",
    stash,
    members: membersOf(undefined),
  };
  const showsOthers = others.members.length + worth(stash.coins) + stash.items.length + stash.rations > 0;
  return (
    <>
      {search}
      <div class="party">
        {parties.map((party) => (
          <GroupCard key={party.id} group={{ ...party, members: membersOf(party.id) }} />
        ))}
        {showsOthers && <GroupCard group={others} />}
      </div>
    </>
  );
}

import type { ComponentChildren } from "preact";
import type { CharacterView } from "../../../campaign/contract.ts";
import { travelOf } from "../../activity/journey.ts";
import { Projects, purseInWords } from "../../sheet/view.tsx";
import { useSession } from "../session.ts";
import { placeInWords, timeInWords } from "../words.ts";

/** Where a character is, who plays them and what time they have. */
export function CharacterStatus({ view }: { view: CharacterView }): ComponentChildren {
  const { campaign } = useSession();
  const owner = campaign.members.find(({ id }) => id === view.owner);
  const { open, left } = view.allowance;
  return (
    <div class="row spread">
      <p class="hint">
        {owner?.name ?? "No player"} · {placeInWords(view)}
      </p>
      <span class={open && left > 0 && !view.retired ? "badge time" : "badge"}>
        {view.retired ? "Retired" : timeInWords(view, campaign)}
      </span>
    </div>
  );
}

export function CharacterCard({ view }: { view: CharacterView }): ComponentChildren {
  const { campaign, controlled, activities, to } = useSession();
  const { id, character: sheet } = view;
  const travel = view.travelling ? travelOf(activities) : undefined;
  return (
    <section class="card hero" aria-label={sheet.name}>
      <div class="row spread">
        <h3>{sheet.name}</h3>
        <b class="coins">{purseInWords(sheet.coins)}</b>
      </div>
      <CharacterStatus view={view} />
      <p class="hint">
        Level {sheet.level} · {sheet.xp} XP · {sheet.hp.current}/{sheet.hp.max} HP
      </p>
      <Projects projects={sheet.projects} />
      <div class="row">
        {controlled.some((own) => own.id === id) && (
          <>
            <a
              class={view.owner === campaign.you.id && campaign.you.role === "player" ? "button primary" : "button"}
              href={to("act", travel?.id ?? "-", id)}
            >
              {travel ? "Carry on" : "Act"}
            </a>
            <a class="button quiet" href={to("give", id)}>
              Give
            </a>
          </>
        )}
        <a class="button quiet" href={to("character", id)}>
          Sheet
        </a>
      </div>
    </section>
  );
}

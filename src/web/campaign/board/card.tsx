import type { ComponentChildren } from "preact";
import type { CharacterView } from "../../../campaign/contract/views.ts";
import { formatMoney, worth } from "../../../engine/sheet/money.ts";
import { capitalised } from "../../../engine/words.ts";
import { dateOf } from "../../../present/date.ts";
import { travelOf } from "../../activity/journey.ts";
import { fieldsOf } from "../../form/schema.ts";
import { Projects } from "../../sheet/view.tsx";
import { useSession } from "../session.ts";
import { timeInWords } from "../words.ts";

/** Where a character is, who plays them and what time they have. */
export function CharacterStatus({ view }: { view: CharacterView }): ComponentChildren {
  const { campaign } = useSession();
  const owner = campaign.members.find(({ id }) => id === view.owner);
  const party = campaign.parties.find(({ id }) => id === view.party);
  const {
    life,
    day,
    allowance: { open, left },
  } = view;
  const away = life === "active" && day > campaign.day && `Away until ${dateOf(day, campaign.calendar)}`;
  return (
    <div class="row spread">
      <p class="hint">
        {[owner?.name ?? "No player", party?.name, capitalised(view.whereabouts), away].filter(Boolean).join(" · ")}
      </p>
      <span class={open && left > 0 ? "badge time" : "badge"}>
        {life === "active" ? timeInWords(view, campaign) : capitalised(life)}
      </span>
    </div>
  );
}

export function CharacterCard({ view }: { view: CharacterView }): ComponentChildren {
  const { campaign, controlled, activities, to } = useSession();
  const { id, character: sheet } = view;
  const travel = view.travelling ? travelOf(activities) : undefined;
  const market = activities.find(({ options }) => fieldsOf(options).some(([, { control }]) => control === "for-sale"));
  const levelUp = activities.find((each) => each.id === "level-up");
  const link = (title: string, ...steps: string[]): ComponentChildren => (
    <a class="button quiet" href={to(...steps)}>
      {title}
    </a>
  );
  return (
    <section class="card hero" aria-label={sheet.name}>
      <div class="row spread">
        <h3>{sheet.name}</h3>
        <b class="coins">{formatMoney(worth(sheet.coins))}</b>
      </div>
      <CharacterStatus view={view} />
      <p class="hint">
        {[`Level ${sheet.level}`, sheet.ancestry, sheet.class].filter(Boolean).join(" ")} · {sheet.xp} XP ·{" "}
        {sheet.hp.current}/{sheet.hp.max} HP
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
            {market && link("Buy or sell", "act", market.id, id)}
            {link("Give", "give", id)}
            {link("Spend or use", "adjust", id)}
            {levelUp && sheet.xp > 0 && link(levelUp.title, "act", levelUp.id, id)}
          </>
        )}
        {link("Sheet", "character", id)}
      </div>
    </section>
  );
}

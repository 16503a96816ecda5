import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Fields } from "../../../engine/run/activity.ts";
import type { RulesetEntry } from "../../../http/catalogue.ts";
import { Problem } from "../../api.ts";
import { useAnswer } from "../../hooks.ts";
import { NAME } from "../fields.ts";
import { clientOf, isUnanswered } from "../link/client.ts";
import { addressOf, type Carried, type Door, knock, type Seat, takeSeat } from "../link/seats.ts";
import { Ask } from "../parts/ask.tsx";
import { Shut } from "../parts/shut.tsx";

interface Props {
  campaign: string;
  door: Door;
  /** The key, while it is still in the address. */
  linked?: string;
  /** This browser's seats in that campaign. */
  held: readonly Seat[];
  catalogue: readonly RulesetEntry[];
}

const CUT_OFF = "This link is cut off. Ask for it again, and copy all of it.";
const STALE: Record<Door, string> = {
  key: "This link's key has been replaced, or the link is cut off. A GM can make you a new one.",
  join: "This invite has been replaced, or the link is cut off. Ask the GM for a new one.",
};

/** The key is tried before it is kept, so that a stale link never displaces a good one. */
async function sitDown(campaign: string, { key, invite, saved = true }: Carried): Promise<Problem | undefined> {
  const view = await clientOf({ campaign, key })("GET /");
  if (view instanceof Problem) return view;
  const { name, ruleset, you } = view;
  takeSeat({ campaign, key, name, ruleset, you, invite, saved });
  location.replace(addressOf({ campaign, you }));
  return undefined;
}

/** Where a member's link or an invite leads. */
export function Arrival({ campaign, door, linked, held, catalogue }: Props): ComponentChildren {
  useLayoutEffect(() => {
    // Chat apps take a sentence's last mark for part of the link.
    if (linked) knock(campaign, door, { key: /^[\w-]*/.exec(linked)?.[0] ?? "" });
  }, [linked]);
  const carried: Carried = (!linked && history.state) || { key: "" };
  const send = clientOf({ campaign, key: carried.key });
  const [tries, setTries] = useState(0);
  const { answer, stale } = useAnswer(linked ? undefined : `${campaign} ${door} ${carried.key} ${tries}`, async () => {
    if (!carried.key) return new Problem(CUT_OFF, undefined, "cut-off", 400);
    return door === "key" ? sitDown(campaign, carried) : send("GET /invite");
  });
  if (!answer || stale) return <p class="hint loading">Opening the campaign…</p>;

  const seated = held.map((seat) => (
    <a key={seat.key} class="button" href={addressOf(seat)}>
      Go in as {seat.you.name}
    </a>
  ));
  if (answer instanceof Problem) {
    return (
      <Shut title="That link didn't open" why={answer.code === "wrong-key" ? STALE[door] : answer.detail}>
        {isUnanswered(answer) && (
          <button type="button" class="primary" onClick={() => setTries(tries + 1)}>
            Try again
          </button>
        )}
        {seated}
      </Shut>
    );
  }

  const join = async (value: Fields): Promise<unknown> => {
    const joined = await send("POST /players", value);
    return joined instanceof Problem ? joined : knock(campaign, "key", { key: joined.playerKey, saved: false });
  };
  return (
    <section class="card stack slim">
      <div class="stack tight">
        <p class="eyebrow">You are invited · {catalogue.find(({ id }) => id === answer.ruleset)?.title}</p>
        <h2>{answer.name}</h2>
      </div>
      {held.length > 0 && (
        <div class="notice stack tight">
          <p>You are already in this campaign. Join again only as another player.</p>
          <div class="row">{seated}</div>
        </div>
      )}
      <Ask
        verb="Join"
        fields={{ name: { ...NAME, title: "Your name", description: "Your own. Your character comes next." } }}
        required={["name"]}
        submit={join}
      />
      <p class="hint">Joined before on another device? Use your own link from there, under More.</p>
    </section>
  );
}

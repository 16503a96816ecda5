import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { asProblem, Problem } from "../../api.ts";
import { useAnswer } from "../../hooks.ts";
import { rulesetTitle } from "../../rulesets.ts";
import { CampaignUnavailable } from "../components/panel.tsx";
import { fieldsFor, RequestForm } from "../components/request-form.tsx";
import { clientOf, isUnanswered } from "../connection/client.ts";
import {
  addressOf,
  type LinkCredentials,
  type LinkKind,
  type Membership,
  openLink,
  saveMembership,
} from "../memberships.ts";

interface Props {
  campaign: string;
  linkKind: LinkKind;
  /** The key, while it is still in the address. */
  keyInAddress?: string;
  /** This browser's memberships in that campaign. */
  memberships: readonly Membership[];
}

const CUT_OFF = "This link is cut off. Ask for it again, and copy all of it.";
const STALE: Record<LinkKind, string> = {
  key: "This link's key has been replaced, or the link is cut off. A GM can make you a new one.",
  join: "This invite has been replaced, or the link is cut off. Ask the GM for a new one.",
};

/** The key is tried before it is saved, so that an old link never replaces a key that works. */
async function verifyAndSave(campaign: string, { key, invite, saved = true }: LinkCredentials): Promise<undefined> {
  const { name, ruleset, you } = await clientOf({ campaign, key })("GET /");
  saveMembership({ campaign, key, name, ruleset, you, invite, saved });
  location.replace(addressOf({ campaign, you }));
}

/** Where a member's link or an invite leads. */
export function LinkLanding({ campaign, linkKind, keyInAddress, memberships }: Props): ComponentChildren {
  useLayoutEffect(() => {
    // Some chat apps include the full stop that follows a link in the link.
    if (keyInAddress) openLink(campaign, linkKind, { key: /^[\w-]*/.exec(keyInAddress)?.[0] ?? "" });
  }, [keyInAddress]);
  const credentials: LinkCredentials = (!keyInAddress && history.state) || { key: "" };
  const send = clientOf({ campaign, key: credentials.key });
  const { answer, problem, stale, askAgain } = useAnswer(
    keyInAddress ? undefined : `${campaign} ${linkKind} ${credentials.key}`,
    async () => {
      if (!credentials.key) throw new Problem(CUT_OFF, undefined, "cut-off", 400);
      return linkKind === "key" ? verifyAndSave(campaign, credentials) : send("GET /invite");
    },
  );
  if (stale || !(answer || problem)) return <p class="hint loading">Opening the campaign…</p>;

  const enterLinks = memberships.map((membership) => (
    <a key={membership.key} class="button" href={addressOf(membership)}>
      Go in as {membership.you.name}
    </a>
  ));
  if (!answer) {
    return (
      <CampaignUnavailable
        title="That link didn't open"
        why={problem?.code === "wrong-key" ? STALE[linkKind] : `${problem?.detail}`}
      >
        {problem && isUnanswered(problem) && (
          <button type="button" class="primary" onClick={askAgain}>
            Try again
          </button>
        )}
        {enterLinks}
      </CampaignUnavailable>
    );
  }

  const join = async (name: string): Promise<void> => {
    try {
      const { playerKey } = await send("POST /players", { name });
      openLink(campaign, "key", { key: playerKey, saved: false });
    } catch (error) {
      if (asProblem(error).code !== "name-taken") throw error;
      const detail = `${name} is already in this campaign. If that is you, ask the GM for your own link, which they make under Manage, then People. If not, choose another name.`;
      throw new Problem(detail, "name");
    }
  };
  return (
    <section class="card stack slim">
      <div class="stack tight">
        <p class="eyebrow">You are invited · {rulesetTitle(answer.ruleset)}</p>
        <h2>{answer.name}</h2>
      </div>
      {memberships.length > 0 && (
        <div class="notice stack tight">
          <p>You are already in this campaign. Join again only as another player.</p>
          <div class="row">{enterLinks}</div>
        </div>
      )}
      <RequestForm
        verb="Join"
        fields={fieldsFor("POST /players", {
          name: { title: "Your name", description: "Give your own name here. You add your character next." },
        })}
        required={["name"]}
        submit={({ values }) => join(`${values.name}`)}
      />
      <p class="hint">
        Joined before on another device? Use your own link from there, under Settings, or ask the GM for a new one.
      </p>
    </section>
  );
}

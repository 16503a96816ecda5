import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { amountsOf } from "../../engine/sheet/amounts.ts";
import type { Problem } from "../api.ts";
import { ActionButton } from "../form/action-button.tsx";
import { announce, useAnswer } from "../hooks.ts";
import { activitiesUnder } from "../house-rules/applied.ts";
import { useRuleset } from "../rulesets.ts";
import { LoadFailure } from "../shell/lazy.tsx";
import { CampaignUnavailable } from "./components/panel.tsx";
import { clientOf, type Send } from "./connection/client.ts";
import { Connection } from "./connection/live.ts";
import { ROUTES } from "./connection/routes.build.ts";
import { type Board, BoardContext } from "./context.ts";
import { Frame } from "./frame.tsx";
import { addressOf, forgetMemberships, isSameMembership, type Membership, saveMembership } from "./memberships.ts";
import { newsInWords } from "./words.ts";

/** A write may end this membership, by a new key or a deletion. The delay lets the page handle that answer first. */
const CHECK_DELAY_MS = 250;
const RETRY_MS = 3_000;

interface Props {
  membership: Membership;
  path: readonly string[];
}

const UNAVAILABLE_REASONS: Record<string, string> = {
  "wrong-key":
    "Your key no longer opens this campaign: it was replaced, or you were removed. A GM can make you a new link, and your characters are still there.",
  "unknown-campaign": "This campaign is gone: its GM has deleted it. It can be brought back only from an export.",
};

function Ended({ membership, problem }: { membership: Membership; problem: Problem }): ComponentChildren {
  return (
    <CampaignUnavailable title={membership.name} why={UNAVAILABLE_REASONS[problem.code] ?? problem.detail}>
      <ActionButton work={() => forgetMemberships((other) => isSameMembership(membership, other))}>
        Take it off my list
      </ActionButton>
    </CampaignUnavailable>
  );
}

/** Holds the live connection for one membership. Key it by the membership's key. */
export function OpenCampaign({ membership, path }: Props): ComponentChildren {
  const [connection] = useState(
    () => new Connection(membership, (entries) => entries.length > 0 && announce(newsInWords(entries))),
  );
  useEffect(() => () => connection.close(), []);
  const { snapshot, status, ended } = connection.state.value;
  // The board learns what a write did from the live connection, so each write checks that the connection is up.
  const send: Send = (route, request) =>
    clientOf(membership)(route, request).finally(() => {
      if (!ROUTES[route]?.reads) setTimeout(() => connection.check(), CHECK_DELAY_MS);
    });

  const { ruleset, hasFailed } = useRuleset(membership.ruleset);
  const campaign = snapshot?.campaign;
  // While the connection is down, the board keeps what it last knew.
  const rules = useAnswer(snapshot && `${campaign?.settingsEntry} ${snapshot.settingsVersion}`, () =>
    Promise.all([send("GET /settings"), send("GET /activities")]),
  );
  const menu = useAnswer(snapshot && `${snapshot.version}`, () => send("GET /menu", { choices: 0 }));
  useEffect(() => {
    const timers = [rules, menu].map(({ problem, askAgain }) => problem && !ended && setTimeout(askAgain, RETRY_MS));
    return () => timers.forEach((timer) => void clearTimeout(timer || undefined));
  }, [rules.problem, menu.problem]);
  useEffect(() => {
    if (campaign) saveMembership({ ...membership, name: campaign.name, you: campaign.you });
  }, [campaign?.name, campaign?.you.name, campaign?.you.role]);

  if (ended) return <Ended membership={membership} problem={ended} />;
  if (hasFailed) return <LoadFailure />;
  if (!snapshot || !ruleset || !rules.lastGood) {
    return (
      <p class="hint loading" role="status">
        {status === "lost" ? `${membership.name} can't be reached. Still trying…` : `Opening ${membership.name}…`}
      </p>
    );
  }

  const [settings, custom] = rules.lastGood;
  const { you, characters } = snapshot.campaign;
  const isGm = you.role === "gm";
  const active = characters.filter(({ life }) => life === "active");
  const board: Board = {
    ...snapshot,
    membership,
    ruleset,
    isGm,
    settings,
    activities: activitiesUnder(ruleset, settings.houseRules, custom.activities),
    amounts: amountsOf(ruleset, settings.houseRules),
    active,
    controlled: active.filter(({ owner }) => isGm || owner === you.id),
    menu: menu.lastGood,
    send,
    to: (...steps) => addressOf(membership, ...steps),
  };
  return (
    <BoardContext.Provider value={board}>
      <Frame path={path} status={status} onRetry={() => connection.check()} />
    </BoardContext.Provider>
  );
}

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Settings } from "../../campaign/contract.ts";
import type { ActivityEntry, RulesetEntry } from "../../http/catalogue.ts";
import { Problem } from "../api.ts";
import { announce, useAnswer } from "../hooks.ts";
import { activitiesUnder } from "../under-house.ts";
import { Frame } from "./frame.tsx";
import { clientOf, type Send } from "./link/client.ts";
import { Connection, type Line } from "./link/connection.ts";
import { addressOf, changeSeat, isSameSeat, leaveSeats, type Seat } from "./link/seats.ts";
import { Do } from "./parts/do.tsx";
import { Shut } from "./parts/shut.tsx";
import { type Session, SessionContext } from "./session.ts";
import { newsInWords } from "./words.ts";

// In milliseconds. A write may end this seat, by a new key or a deletion, and gets a moment to do so.
const SETTLING = 250;
const RETRY = 3_000;

interface Props {
  seat: Seat;
  catalogue: readonly RulesetEntry[];
  path: readonly string[];
}

interface Rules {
  settings: Settings;
  custom: ActivityEntry[];
}

async function fetchRules(send: Send): Promise<Rules | Problem> {
  const [settings, custom] = await Promise.all([send("GET /settings"), send("GET /activities")]);
  if (settings instanceof Problem) return settings;
  return custom instanceof Problem ? custom : { settings, custom: custom.activities };
}

const ENDINGS: Record<string, string> = {
  "wrong-key":
    "Your key no longer opens this campaign: it was replaced, or you were removed. A GM can make you a new link, and your characters are still there.",
  "unknown-campaign": "This campaign is gone: its GM has deleted it. It can be brought back only from an export.",
};

function Ended({ seat, problem }: { seat: Seat; problem: Problem }): ComponentChildren {
  return (
    <Shut title={seat.name} why={ENDINGS[problem.code] ?? problem.detail}>
      <Do work={() => leaveSeats((other) => isSameSeat(seat, other))}>Take it off my list</Do>
    </Shut>
  );
}

/** Holds the live connection for one seat. Key it by the seat's key. */
export function OpenCampaign({ seat, catalogue, path }: Props): ComponentChildren {
  const [{ picture, status, ended }, setLine] = useState<Line>({ status: "connecting" });
  const connection = useRef<Connection>(undefined);
  useEffect(() => {
    const opened = new Connection(seat, setLine, (entries) => entries.length > 0 && announce(newsInWords(entries)));
    connection.current = opened;
    return () => opened.close();
  }, []);
  const send = useMemo(() => {
    const plain = clientOf(seat);
    const watched: Send = async (route, request) => {
      const answer = await plain(route, request);
      // The board learns what a write did from the line, so that had better be up.
      if (!/^GET|odds$/.test(route)) setTimeout(() => connection.current?.wake(), SETTLING);
      return answer;
    };
    return watched;
  }, []);

  const campaign = picture?.campaign;
  const [tries, setTries] = useState(0);
  const question = picture && `${picture.campaign.settingsEntry} ${picture.stamp} ${tries}`;
  const { answer } = useAnswer(question, () => fetchRules(send));
  const rules = useRef<Rules>(undefined);
  if (!(answer instanceof Problem)) rules.current = answer;
  useEffect(() => {
    const retry = answer instanceof Problem && !ended ? setTimeout(() => setTries(tries + 1), RETRY) : undefined;
    return () => clearTimeout(retry);
  }, [answer]);
  useEffect(() => {
    if (campaign) changeSeat(seat, { name: campaign.name, you: campaign.you });
  }, [campaign?.name, campaign?.you.name, campaign?.you.role]);

  if (ended) return <Ended seat={seat} problem={ended} />;
  const ruleset = catalogue.find(({ id }) => id === campaign?.ruleset);
  if (!picture || !ruleset || !rules.current) {
    return (
      <p class="hint loading" role="status">
        {status === "lost" ? `${seat.name} can't be reached. Still trying…` : `Opening ${seat.name}…`}
      </p>
    );
  }

  const { you, characters } = picture.campaign;
  const isGm = you.role === "gm";
  const active = characters.filter(({ retired }) => !retired);
  const session: Session = {
    ...picture,
    seat,
    ruleset,
    isGm,
    settings: rules.current.settings,
    activities: [...activitiesUnder(ruleset, rules.current.settings.houseRules), ...rules.current.custom],
    active,
    controlled: active.filter(({ owner }) => isGm || owner === you.id),
    send,
    to: (...steps) => addressOf(seat, ...steps),
    go: () => location.assign(addressOf(seat)),
  };
  return (
    <SessionContext.Provider value={session}>
      <Frame path={path} status={status} wake={() => connection.current?.wake()} />
    </SessionContext.Provider>
  );
}

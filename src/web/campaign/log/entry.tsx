import type { ComponentChildren } from "preact";
import type { Entry } from "../../../campaign/contract.ts";
import { Disclosure } from "../../disclosure.tsx";
import { ActionButton } from "../../form/action-button.tsx";
import { ResultCard } from "../../result/card.tsx";
import { CopyButton } from "../../result/share.tsx";
import { useDraft } from "../../store/drafts.ts";
import { NEW_SHEET, type SheetDraft, sheetDraftName } from "../../table/sheet-form.tsx";
import { WaitingCard } from "../board/waiting.tsx";
import { OperationForm } from "../components/request-form.tsx";
import { useBoard } from "../context.ts";
import { OfferLink, useMenu, verbOf } from "../menu/offers.tsx";

/** Puts a declined sheet or edit back into the editor, to be corrected and sent again. */
function Reopen({ entry }: { entry: Entry }): ComponentChildren {
  const { campaign, to } = useBoard();
  const view = campaign.characters.find(({ id }) => id === entry.characters[0]?.id);
  const [, setDraft] = useDraft<SheetDraft>(campaign.id, sheetDraftName(view?.id));
  const reopen = (): void => {
    const from = view?.character ?? {};
    setDraft({
      from,
      to: Object.fromEntries(Object.entries({ ...from, ...entry.proposal }).filter(([, value]) => value !== null)),
    });
    location.assign(view ? to("character", view.id, "edit") : to("add", NEW_SHEET));
  };
  return (
    <button type="button" class="primary" onClick={reopen}>
      Reopen the sheet
    </button>
  );
}

const VERDICTS = { done: "Approved", pending: "", declined: "Declined", undone: "Undone" };

function verdictOf({ status, by, settled, lapsed }: Entry): string {
  if (lapsed) return "Lapsed";
  return status === "declined" && settled?.by.id === by.id ? "Withdrawn" : VERDICTS[status];
}

export function marksOf(entry: Entry): string[] {
  const { status, secret, revealed, dice } = entry;
  const marks = [
    status === "pending" ? "Waiting" : status !== "done" && verdictOf(entry),
    secret && (revealed ? "Revealed" : "Secret"),
    dice === "table" && "Table dice",
  ];
  return marks.filter((mark) => typeof mark === "string");
}

function remarksOn(entry: Entry, isGm: boolean): string[] {
  const { note, settled, secret, revealed, dice, seed, requested = [], amended = [] } = entry;
  const remarks = [
    note && `Note: ${note}`,
    requested.length > 0 && `Asked for: ${requested.join("; ")}.`,
    amended.length > 0 && `Changed by the GM: ${amended.join("; ")}.`,
    settled &&
      `${verdictOf(entry)}${entry.lapsed ? "" : ` by ${settled.by.name}`}${settled.reason ? `: ${settled.reason}` : "."}`,
    secret &&
      !revealed &&
      (isGm
        ? "Players can't see its secret rolls or the true result until you reveal them."
        : "Part of this is the GM's secret."),
    dice === "table"
      ? "The GM typed in dice rolled at the table."
      : dice && seed && `To check these dice, roll them again with the seed ${seed}.`,
  ];
  return remarks.filter((remark) => typeof remark === "string").filter(Boolean);
}

function Findings({ entry: { id, findings = [] } }: { entry: Entry }): ComponentChildren {
  const { isGm } = useBoard();
  return (
    <div class="stack tight whole">
      {findings.length > 0 ? (
        <ol class="findings" aria-label="Findings">
          {findings.map((finding, at) => (
            <li key={at}>{finding}</li>
          ))}
        </ol>
      ) : (
        <p class="hint">The GM has yet to write the findings.</p>
      )}
      {isGm && (
        <Disclosure label="Write the findings">
          <OperationForm
            route="POST /findings"
            verb="Save the findings"
            fields={{ findings: {} }}
            given={{ entry: id }}
            saved={{ findings: findings.length > 0 ? findings : [undefined, undefined, undefined] }}
          />
        </Disclosure>
      )}
    </div>
  );
}

/** An entry in full, with what this member can do about it. It is `fresh` if it was just made on this screen. */
export function EntryCard({ entry, ...card }: { entry: Entry; fresh?: boolean; hideMap?: boolean }): ComponentChildren {
  const { campaign, settings, isGm, send } = useBoard();
  const { id, status, details } = entry;
  const hasHiddenTrail =
    isGm &&
    status === "done" &&
    !settings.showMap &&
    details?.chart?.map &&
    details.chart.trail?.path?.some((hex) => !settings.revealed.includes(hex));
  const menu = useMenu(isGm && status !== "pending" ? { entry: id } : undefined);
  const { offers = [], unavailable = [] } = { ...menu };
  if (status === "pending") return <WaitingCard entry={entry} />;
  const remarks = [...remarksOn(entry, isGm), ...unavailable.map(({ reason }) => reason)];
  // Sharing sends the summary along with the link, and the GM's summary gives the secret away.
  const knowsSecret = isGm && entry.secret && !entry.revealed;
  const result = knowsSecret ? { ...entry, link: undefined } : entry;
  return (
    <ResultCard result={result} title={[entry.title, ...marksOf(entry)].join(" · ")} {...card}>
      {knowsSecret && <CopyButton text={entry.link} label="Copy the players' link" />}
      {hasHiddenTrail && (
        <ActionButton work={() => send("POST /map/reveal", { trail: id })}>Show the trail on the map</ActionButton>
      )}
      {status === "declined" && entry.proposal && entry.by.id === campaign.you.id && <Reopen entry={entry} />}
      {offers.map(
        (offer) =>
          offer.name !== "findings" && (
            <OfferLink key={offer.id} offer={offer} class="quiet">
              {verbOf(offer)}
            </OfferLink>
          ),
      )}
      {entry.findings && status === "done" && <Findings entry={entry} />}
      {remarks.length > 0 && (
        <div class="hint whole">
          {remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
        </div>
      )}
    </ResultCard>
  );
}

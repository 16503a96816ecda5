import type { ComponentChildren } from "preact";
import { download } from "../../download.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { isPriceList } from "../../house-rules/context.ts";
import { CopyButton } from "../../result/share.tsx";
import { Panel } from "../components/panel.tsx";
import { type Board, useBoard } from "../context.ts";
import { forgetMemberships, isSameMembership, linkOf, updateMembership } from "../memberships.ts";

type Item = [title: string, about: string, ...steps: string[]];

function itemsFor({ isGm, ruleset }: Board): (Item | false)[] {
  if (!isGm) {
    return [
      ["House rules", "Where this table differs from the usual rules.", "rules"],
      ["Play from chat", "Act from Discord, Slack, Telegram or Mattermost.", "chat"],
    ];
  }
  const prices = ruleset.houseRules.find(({ schema }) => isPriceList(schema));
  return [
    ["People", "The invite, players, co-GMs and their keys.", "people"],
    ["Roster", "Add or update many characters from a spreadsheet, or download them as one.", "roster"],
    [
      "Towns and defaults for rolls",
      "Town levels, and options such as danger that you set once for everyone.",
      "world",
    ],
    !!prices && ["Price list", "Paste what things cost here.", "rules", prices.id],
    ["House rules", "Defaults, your own tables and your own activities.", "rules"],
    ["Settings", "Name, date, calendar, what waits for you, time that accrues, export and deleting.", "settings"],
    ["Chat", "Link a channel, or announce entries in one.", "chat"],
  ];
}

function ThisDevice(): ComponentChildren {
  const { membership, isGm, send } = useBoard();
  const isUnsaved = isGm && !membership.saved;
  // The link is never shown, because a board may be on a shared screen.
  const link = linkOf("key", membership);
  const text = `Open this link to be ${membership.you.name} in ${membership.name}. Keep it to yourself.\n\n${link}\n`;
  const replace = async (): Promise<void> => {
    const { key } = await send("POST /members/{memberId}/key", { memberId: membership.you.id });
    updateMembership(membership, { key, saved: false });
  };
  return (
    <Panel
      title="Your link"
      hint={`Open it on another device to be ${membership.you.name} there too. Anyone who has it can act as you.`}
    >
      {/* Only the server's host can replace a lone GM's key, so this stays until the GM says that it is saved. */}
      {isUnsaved && (
        <p class="notice">
          <b>Save your GM link.</b> There are no accounts: if this browser forgets the link, it is your only way back
          in. Keep it from your players.
        </p>
      )}
      <div class="row">
        <CopyButton text={link} label="Copy my secret link" />
        <ActionButton work={() => download(`${membership.name} key.txt`, text, "text/plain")}>Download it</ActionButton>
        {isUnsaved && (
          <ActionButton
            confirm="Is the link somewhere besides this browser, such as your notes or password manager?"
            work={() => updateMembership(membership, { saved: true })}
          >
            It is saved
          </ActionButton>
        )}
      </div>
      <div class="row ruled-off">
        <ActionButton class="quiet" confirm="Your old link stops working, on every other device too." work={replace}>
          Replace my link
        </ActionButton>
        <ActionButton
          class="quiet"
          confirm={`You stay in the campaign, but will need your link to come back${isGm ? ". Save it first." : ", or a new one from the GM."}`}
          work={() => forgetMemberships((other) => isSameMembership(membership, other))}
        >
          Forget it on this device
        </ActionButton>
      </div>
    </Panel>
  );
}

export function MorePage(): ComponentChildren {
  const board = useBoard();
  const isUnsaved = board.isGm && !board.membership.saved;
  const items = itemsFor(board).filter((item) => item !== false);
  return (
    <div class="columns">
      {isUnsaved && <ThisDevice />}
      <ul class="card menu">
        {items.map(([title, about, ...steps]) => (
          <li key={title}>
            <a href={board.to(...steps)}>
              <b>{title}</b>
              <span class="hint">{about}</span>
            </a>
          </li>
        ))}
      </ul>
      <div class="stack">
        {!isUnsaved && <ThisDevice />}
        <a class="button quiet back" href="#/campaign">
          Go to your list of campaigns
        </a>
        <p class="hint">
          Interlude is unofficial. Rules: {board.ruleset.source}. {board.ruleset.attribution?.join(" ")}
        </p>
      </div>
    </div>
  );
}

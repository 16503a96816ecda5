import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ChatView, LinkCode } from "../../../campaign/chat-links/contract.ts";
import { capitalised, counted } from "../../../engine/words.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import { CopyButton } from "../../result/share.tsx";
import { timeOf } from "../../words.tsx";
import { WaitingCard } from "../board/waiting.tsx";
import { Panel } from "../components/panel.tsx";
import { OperationForm } from "../components/request-form.tsx";
import { useBoard, useRead } from "../context.ts";

const POLL_MS = 3_000;

interface Props {
  chat: ChatView;
  onChanged(): void;
}

function Code({ onTick }: { onTick(): void }): ComponentChildren {
  const { isGm, send } = useBoard();
  const [code, setCode] = useState<LinkCode>();
  // The live feed does not report new links, so the page polls for them until the code expires.
  useEffect(() => {
    if (!code) return;
    const timer = setInterval(() => Date.parse(code.expires) > Date.now() && onTick(), POLL_MS);
    return () => clearInterval(timer);
  }, [code]);
  const hint = isGm
    ? "Type the command in a channel that has Interlude's bot. Then approve the request that appears here. That links the channel, and makes your chat account this campaign's GM."
    : "Type the command in the campaign's channel. Whoever types it acts as you there.";
  return (
    <Panel title={isGm ? "Link a channel" : "Play from chat"} hint={hint}>
      {code && (
        <div class="stack tight" role="status">
          <pre>{code.command}</pre>
          <p class="hint">
            It works once, until {timeOf(code.expires)}. On Telegram, send it to the bot in a private chat, never in the
            group: the bot says what to do next. On Discord, pick /downtime link from the menu and paste only the code,
            because a pasted command can be sent as an ordinary message.
          </p>
        </div>
      )}
      <div class="row">
        {code && <CopyButton class="primary" text={code.command} label="Copy the command" />}
        {code && <CopyButton text={code.code} label="Copy only the code" />}
        <ActionButton class={code ? "quiet" : "primary"} work={() => send("POST /chat/code").then(setCode)}>
          {code ? "Get another" : "Get a command"}
        </ActionButton>
      </div>
    </Panel>
  );
}

function Linked({ chat: { channels, people }, onChanged }: Props): ComponentChildren {
  const { send } = useBoard();
  const links = [
    ...channels.map(({ id, platform, channel, by }) => ({
      id,
      words: `${capitalised(platform)} channel ${channel}, linked by ${by}`,
      unlink: () => send("DELETE /chat/channels/{channelId}", { channelId: id }),
    })),
    ...people.map(({ id, platform, name, member, removed }) => ({
      id,
      words: `${name} on ${capitalised(platform)} is ${member.name}${removed ? ", who was removed" : ""}`,
      unlink: () => send("DELETE /chat/people/{personId}", { personId: id }),
    })),
  ];
  return (
    links.length > 0 && (
      <Panel title="Linked">
        {links.map(({ id, words, unlink }) => (
          <div key={id} class="row spread">
            {words}
            <ActionButton
              class="quiet"
              confirm="To link it again, you will need a new command."
              work={() => unlink().then(onChanged)}
            >
              Unlink
            </ActionButton>
          </div>
        ))}
      </Panel>
    )
  );
}

function Announcements({ chat: { announce }, onChanged }: Props): ComponentChildren {
  const { send } = useBoard();

  return (
    <Panel title="Announcements" hint="Posts the public part of each entry to a channel.">
      {announce && (
        <div class="notice row spread">
          <span>
            {announce.stopped ? "No longer announcing" : "Announcing"} on {capitalised(announce.platform)}.{" "}
            {announce.waiting > 0 && `${counted(announce.waiting, "entry", "entries")} to go. `}
            {announce.problem}
          </span>
          <ActionButton work={() => send("DELETE /announce").then(onChanged)}>Turn it off</ActionButton>
        </div>
      )}
      <OperationForm
        route="PUT /announce"
        verb={announce ? "Announce there instead" : "Announce there"}
        class=""
        fields={{ url: {} }}
        onDone={onChanged}
      />
    </Panel>
  );
}

export function ChatPage(): ComponentChildren {
  const { campaign, isGm } = useBoard();
  const { answer, problem, askAgain: refresh } = useRead("GET /chat", isGm ? {} : undefined);
  return (
    <div class="stack narrow">
      <Code onTick={refresh} />
      {campaign.pending
        .filter(({ kind }) => isGm && kind === "people")
        .map((entry) => (
          <WaitingCard key={entry.id} entry={entry} onTaken={refresh} />
        ))}
      <ProblemNote problem={problem} />
      {answer && <Linked chat={answer} onChanged={refresh} />}
      {answer && <Announcements chat={answer} onChanged={refresh} />}
    </div>
  );
}

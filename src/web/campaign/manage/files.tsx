import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { sameName } from "../../../engine/names.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { Problem } from "../../api.ts";
import { announce } from "../../hooks.ts";
import { NAME } from "../fields.ts";
import { saveFile } from "../link/client.ts";
import { leaveSeats } from "../link/seats.ts";
import { Ask } from "../parts/ask.tsx";
import { Do } from "../parts/do.tsx";
import { Panel } from "../parts/panel.tsx";
import { Choose, EVERYONE, refsOf } from "../parts/pick.tsx";
import { useSession } from "../session.ts";

export function FilesPage(): ComponentChildren {
  const { campaign, seat, isGm, send } = useSession();
  const [[character = ""], setCharacter] = useState<string[]>([]);
  const saveLog = (file: string): unknown =>
    saveFile(seat, `${file}?character=${character}`, `${campaign.name} ${file}`);
  const remove = async ({ name = "" }: Fields): Promise<unknown> => {
    if (!sameName(`${name}`, campaign.name))
      return new Problem(`To delete it, type its name: ${campaign.name}`, "name");
    const answer = await send("DELETE /");
    if (answer instanceof Problem && answer.code !== "unknown-campaign") return answer;
    announce(`${campaign.name} is deleted.`);
    return leaveSeats((other) => other.campaign === campaign.id);
  };
  return (
    <div class="stack narrow">
      {isGm && (
        <Panel
          title="Export"
          hint="The whole campaign with its secrets, and no keys. Import it from your list of campaigns."
        >
          <div class="row">
            <Do class="primary" work={() => saveFile(seat, "export", `${campaign.name}.json`)}>
              Download the campaign
            </Do>
          </div>
        </Panel>
      )}
      <Panel
        title="The log"
        hint={isGm && "Your spreadsheet holds secret rolls. The recap holds only what players may read."}
      >
        <Choose
          label="About"
          among={[EVERYONE, ...refsOf(campaign.characters)]}
          picked={[character]}
          onPicked={setCharacter}
        />
        <div class="row">
          <Do work={() => saveLog("log.csv")}>Spreadsheet (CSV)</Do>
          <Do work={() => saveLog("recap.md")}>Recap (Markdown)</Do>
        </div>
      </Panel>
      {isGm && (
        <Panel title="Delete the campaign" hint="Its sheets, log and links go for everyone, for good. Export it first.">
          <Ask
            verb="Delete it for good"
            class="danger"
            fields={{ name: { ...NAME, title: "Type its name" } }}
            submit={remove}
          />
        </Panel>
      )}
    </div>
  );
}

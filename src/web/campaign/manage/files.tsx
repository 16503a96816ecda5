import type { ComponentChildren } from "preact";
import { sameName } from "../../../engine/names.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { Problem } from "../../api.ts";
import { announce } from "../../hooks.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { saveFile } from "../connection/client.ts";
import { forgetMemberships } from "../memberships.ts";
import { useSession } from "../session.ts";

export function FilesPage(): ComponentChildren {
  const { campaign, membership, send } = useSession();
  const remove = async ({ name = "" }: Fields): Promise<unknown> => {
    if (!sameName(`${name}`, campaign.name))
      return new Problem(`To delete it, type its name: ${campaign.name}`, "name");
    const answer = await send("DELETE /");
    if (answer instanceof Problem && answer.code !== "unknown-campaign") return answer;
    announce(`${campaign.name} is deleted.`);
    return forgetMemberships((other) => other.campaign === campaign.id);
  };
  return (
    <div class="stack narrow">
      <Panel
        title="Export"
        hint="The whole campaign with its secrets, and no keys. Import it from your list of campaigns."
      >
        <div class="row">
          <ActionButton class="primary" work={() => saveFile(membership, "export", `${campaign.name}.json`)}>
            Download the campaign
          </ActionButton>
        </div>
      </Panel>
      <Panel title="Delete the campaign" hint="Its sheets, log and links go for everyone, for good. Export it first.">
        <RequestForm
          verb="Delete it for good"
          class="danger"
          fields={{ name: { type: "string", title: "Type its name" } }}
          submit={remove}
        />
      </Panel>
    </div>
  );
}

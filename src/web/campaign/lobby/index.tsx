import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Created } from "../../../campaign/contract.ts";
import { asProblem, Problem } from "../../api.ts";
import { ActionButton } from "../../form/action-button.tsx";
import { ProblemNote } from "../../form/problem.tsx";
import type { FormValues } from "../../form/values.ts";
import { ChooseFile } from "../../form/widgets.tsx";
import { useAction, useAnswer } from "../../hooks.ts";
import { RULESET_SUMMARIES } from "../../rulesets.build.ts";
import { rulesetTitle } from "../../rulesets.ts";
import type { ViewProps } from "../../shell/views.ts";
import { NamePicker } from "../components/name-picker.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { CAMPAIGNS, clientOf } from "../connection/client.ts";
import { ROUTES } from "../connection/routes.build.ts";
import { addressOf, type Membership, openLink, savedMemberships } from "../memberships.ts";
import { useCreateSecret } from "./create-secret.tsx";
import { abandon, importFile, unfinished } from "./imports.ts";

function enter({ id, gmKey, inviteKey }: Pick<Created, "id" | "gmKey" | "inviteKey">): void {
  openLink(id, "key", { key: gmKey, invite: inviteKey, saved: false });
}

function follow(link: string): void {
  const [, campaign, linkKind, key] = /#\/campaign\/([\w-]+)\/(key|join)\/([\w-]+)/.exec(link) ?? [];
  if (!campaign || !key) throw new Problem("That is not an invite or a member's link. Copy all of it.", "link");
  openLink(campaign, linkKind === "join" ? "join" : "key", { key });
}

/** The ids of the campaigns that have been deleted. Their keys are kept, in case the host restores them from a backup. */
async function deletedAmong(memberships: readonly Membership[]): Promise<string[]> {
  const answers = await Promise.all(
    memberships.map((membership) => clientOf(membership)("GET /log", { limit: 1 }).catch(asProblem)),
  );
  const isGone = (answer: unknown): boolean => answer instanceof Problem && answer.code === "unknown-campaign";
  return memberships.filter((_, index) => isGone(answers[index])).map(({ campaign }) => campaign);
}

function ImportCampaign(): ComponentChildren {
  const { run, busy, problem } = useAction();
  const [share, setShare] = useState(0);
  const stopped = unfinished.get();
  const { postNew, secretField } = useCreateSecret();
  const choose = ([chosen]: [File, ...File[]]): unknown => run(() => importFile(chosen, postNew, setShare).then(enter));
  return (
    <div class="stack tight dropzone" aria-busy={busy}>
      {secretField}
      <div class="row">
        <ChooseFile onFiles={choose}>Choose an export</ChooseFile>
      </div>
      {busy && (
        <label class="project">
          <span class="hint">Importing. Keep this page open.</span>
          <progress value={share} />
        </label>
      )}
      <ProblemNote problem={problem} />
      {!busy &&
        stopped.map((begun) => (
          <div key={begun.id} class="notice stack tight">
            <p>
              The import of <b>{begun.fileName}</b> is unfinished. Choose that export again to go on with it.
            </p>
            <div class="row">
              <ActionButton work={() => abandon(begun)}>Delete what arrived</ActionButton>
            </div>
          </div>
        ))}
    </div>
  );
}

export function Lobby({ ruleset }: Omit<ViewProps, "path">): ComponentChildren {
  const saved = savedMemberships.get();
  const { answer } = useAnswer(saved.map(({ key }) => key).join(), () => deletedAmong(saved));
  const memberships = saved.filter(({ campaign }) => !answer?.includes(campaign));
  const { name = {}, gmName = {} } = ROUTES["POST /v1/campaigns"]?.fields ?? {};
  const [picked, setPicked] = useState([ruleset.id]);
  const { postNew, secretField } = useCreateSecret();
  const create = async (values: FormValues): Promise<void> => {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    enter(await postNew<Created>(CAMPAIGNS, { ...values, ruleset: picked[0], timeZone }));
  };
  return (
    <div class="columns">
      <div class="stack">
        {memberships.length > 0 && (
          <section class="card stack" aria-label="Your campaigns">
            <h2>Your campaigns</h2>
            <ul class="plain menu">
              {memberships.map((membership) => (
                <li key={membership.key}>
                  <a href={addressOf(membership)}>
                    <b>{membership.name}</b>
                    <span class="hint">
                      {rulesetTitle(membership.ruleset)} ·{" "}
                      {membership.you.role === "gm" ? "you are a GM" : `you play as ${membership.you.name}`}
                    </span>
                  </a>
                </li>
              ))}
            </ul>
          </section>
        )}
        <section class="card stack">
          <div class="stack tight">
            <h2>Start a campaign</h2>
            <p>
              One shared board for your table: everyone's coins and time, dice that nobody can roll twice, and a log of
              it all. You will be its GM, and nobody needs an account.
            </p>
          </div>
          <RequestForm
            verb="Create the campaign"
            fields={{ name, gmName }}
            required={["name"]}
            submit={({ values }) => create(values)}
          >
            <NamePicker
              label="Rule set"
              among={RULESET_SUMMARIES.map(({ id, title }) => ({ id, name: title }))}
              picked={picked}
              onPicked={setPicked}
            />
            {secretField}
          </RequestForm>
        </section>
      </div>
      <div class="stack">
        <section class="card stack">
          <h2>Join a campaign</h2>
          <RequestForm
            verb="Open the link"
            class=""
            fields={{ link: { type: "string", title: "Link", description: "Your GM's invite, or your own link." } }}
            submit={({ values }) => follow(`${values.link}`)}
          />
        </section>
        <section class="card stack">
          <div class="stack tight">
            <h2>Import a campaign</h2>
            <p class="hint">An export becomes a new campaign. You then give each player a new link, under People.</p>
          </div>
          <ImportCampaign />
        </section>
      </div>
    </div>
  );
}

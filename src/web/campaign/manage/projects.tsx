import type { ComponentChildren } from "preact";
import { Disclosure } from "../../disclosure.tsx";
import { fieldsOf, type Schema } from "../../form/schema.ts";
import { Projects } from "../../sheet/view.tsx";
import { ActionButton } from "../components/action-button.tsx";
import { OperationForm } from "../components/operation-form.tsx";
import { Panel } from "../components/panel.tsx";
import { RequestForm } from "../components/request-form.tsx";
import { fieldsFor } from "../fields.ts";
import { useSession } from "../session.ts";

export function ProjectsPage(): ComponentChildren {
  const { campaign, ruleset, activities, send } = useSession();
  const project = (ruleset.character as Schema).properties?.projects?.items ?? {};
  const workable = activities.filter(({ options }) =>
    fieldsOf(options).some(([, { control }]) => control === "sheet:projects"),
  );
  const activity = { ...project.properties?.activity, suggestions: workable.map(({ id }) => id) };
  return (
    <div class="columns">
      <Panel title="Shared projects" hint="To share one that a character has begun, open their sheet.">
        {campaign.projects.map((shared) => (
          <div key={shared.name} class="stack tight">
            <Projects projects={[shared]} />
            <Disclosure label={`Change ${shared.name}`}>
              <OperationForm
                route="PATCH /projects"
                verb="Save the project"
                class=""
                edits
                show={["progress", "perDay", "hidden"]}
                given={{ name: shared.name }}
                initial={{ progress: shared.progress, perDay: shared.perDay ?? 0, hidden: shared.hidden ?? false }}
              />
            </Disclosure>
            <div class="row">
              <ActionButton class="quiet" work={() => send("POST /projects/drop", { name: shared.name })}>
                {`Drop ${shared.name}`}
              </ActionButton>
            </div>
          </div>
        ))}
        {campaign.projects.length === 0 && <p>There are none yet.</p>}
      </Panel>
      <Panel title="Start one">
        <RequestForm
          verb="Start the project"
          root="project"
          fields={{ ...project.properties, activity, ...fieldsFor("POST /projects", "perDay", "hidden") }}
          required={project.required}
          submit={({ perDay, hidden, ...work }) =>
            send("POST /projects", { project: work, perDay: perDay as number, hidden: hidden as boolean })
          }
        />
      </Panel>
    </div>
  );
}

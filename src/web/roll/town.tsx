import type { ComponentChildren } from "preact";
import { isRecord } from "../../engine/records.ts";
import type { Options } from "../../engine/run/activity.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { isTownOption } from "../activity/options.ts";
import { SchemaForm } from "../form/index.tsx";
import { fieldsOf, type Schema } from "../form/schema.ts";
import type { FormValues } from "../form/values.ts";
import { isSample, type SavedCharacter } from "../store/roster.ts";
import { stored } from "../store/stored.ts";

const FIELDS: Schema = {
  properties: {
    town: { type: "string", title: "Town" },
    townLevel: { type: "integer", minimum: 1, title: "Town level" },
    road: { type: "boolean", title: "On the road" },
  },
};

interface TownSetting {
  /** The town as this activity's options. */
  optionsFor(activity: ActivityEntry): Options;
  bar: ComponentChildren;
}

/** The town that the characters are in, which is kept from one activity to the next. Its level starts as the actor's. */
export function useTown(ruleset: RulesetEntry, actor: SavedCharacter | undefined): TownSetting {
  const cell = stored<FormValues | null>(`town:${ruleset.id}`, { empty: null, isValid: isRecord });
  const sample = ruleset.activities.find(({ example }) => example.town)?.example ?? {};
  const first =
    actor && !isSample(actor)
      ? { townLevel: Math.max(actor.sheet.level, 1) }
      : { town: sample.town, townLevel: sample.townLevel };
  const town: FormValues = cell.get() ?? first;
  return {
    optionsFor({ options, place }) {
      const fields = fieldsOf(options).filter(([, field]) => isTownOption(field));
      return Object.fromEntries(fields.map(([key]) => [key, town.road && place !== "town" ? undefined : town[key]]));
    },
    bar: ruleset.townLevels && (
      <section class="card town-bar" aria-label="Where you are">
        <SchemaForm schema={FIELDS} root="" value={town} onChange={(next) => cell.update(() => next)} />
      </section>
    ),
  };
}

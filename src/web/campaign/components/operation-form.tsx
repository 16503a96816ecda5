import type { ComponentChildren } from "preact";
import type { Fields } from "../../../engine/run/activity.ts";
import { Problem } from "../../api.ts";
import type { Schema } from "../../form/schema.ts";
import type { AnswerFor, RequestFor, Route } from "../connection/client.ts";
import { fieldsFor } from "../fields.ts";
import { INPUTS } from "../inputs.build.ts";
import { useSession } from "../session.ts";
import type { RequestFormProps } from "./request-form.tsx";
import { RequestForm } from "./request-form.tsx";

interface Props<R extends Route> extends Omit<RequestFormProps, "fields" | "submit" | "draft"> {
  route: R;
  /** The fields of the operation's input that the form has. */
  show: readonly (keyof RequestFor<R> & string)[];
  /** Changes to how some of them are shown. */
  dress?: { readonly [Key in keyof RequestFor<R>]?: Schema };
  /** The rest of the request. */
  given?: Partial<RequestFor<R>>;
  /** Keeps what is typed over a reload, under this name. */
  draft?: string;
  onDone?(answer: AnswerFor<R>): unknown;
}

/** A form for one operation, built from the operation's own schema. With `edits`, it sends only what has changed. */
export function OperationForm<R extends Route>({
  route,
  show,
  dress = {},
  given,
  draft,
  onDone,
  ...form
}: Props<R>): ComponentChildren {
  const { campaign, send } = useSession();
  const fields = Object.entries(fieldsFor(route, ...show)).map(([key, field]) => [
    key,
    { ...field, ...dress[key as keyof typeof dress] },
  ]);
  const submit = async (value: Fields, changed: Fields): Promise<unknown> => {
    // The values go as they were typed, for the API to read or refuse.
    const answer = await send(route, { ...given, ...(form.edits ? changed : value) } as RequestFor<R>);
    return answer instanceof Problem ? answer : onDone?.(answer);
  };
  return (
    <RequestForm
      required={show.filter((key) => INPUTS[route]?.required.includes(key))}
      {...form}
      fields={Object.fromEntries(fields)}
      draft={draft === undefined ? undefined : [campaign.id, `${campaign.you.id}:${draft}`]}
      submit={submit}
    />
  );
}

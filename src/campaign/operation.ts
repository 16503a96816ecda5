import type * as z from "zod";
import type { Member, Waiting } from "./contract.ts";
import type { EntryDraft } from "./log/write.ts";
import type { Store } from "./storage/store.ts";

/** A key, or an identity that a platform has vouched for, such as "discord:<server>:<user>". */
export type Caller =
  { readonly key: string } | { readonly identity: string } | { readonly stranger: true } | { readonly host: true };

/** Who an answer is for. */
export interface Reader {
  readonly store: Store;
  /** What links start with. */
  readonly origin: string;
  /** A GM is asking, and no player will be shown the answer. */
  readonly seesSecrets: boolean;
  readonly now: number;
}

export interface Call<Who = Member> extends Reader {
  readonly caller: Caller;
  readonly member: Who;
  /** Runs another operation as the same caller. If that throws a `Refusal`, it has changed nothing. */
  perform<Answer>(operation: Operation<z.ZodObject, Answer>, input: unknown, rehearse?: Call["rehearse"]): Answer;
  /** The same, for a name that came with the request. */
  performNamed(name: string, input: unknown): unknown;
  /** Present if the request is only being tried. It gets the entry before anything is rolled or written, and throws. */
  readonly rehearse?: (entry: EntryDraft) => never;
  /** Present if all that matters is whether the request is refused. It is called once it has been checked, and throws. */
  readonly stopOnceChecked?: (waiting: Waiting | undefined) => never;
}

/** For each value of `who`, the type of `call.member`. */
interface Callers {
  /** Nobody is a member yet: the object is new. */
  founder: undefined;
  anyone: Member | undefined;
  invitee: undefined;
  /** Whoever hosts the server. The Worker has checked their secret. */
  host: undefined;
  /** Any vouched-for identity, bound to a member or not. */
  identity: Member | undefined;
  member: Member;
  gm: Member;
}

/** One piece of a download. If there is a `next`, the operation is run again with it for the next piece. */
export interface Chunk<Cursor = unknown> {
  readonly text: string;
  readonly next?: Cursor;
}

/** All that is known of an operation. Its route, OpenAPI entry, client types and form fields are derived from this. */
export interface OperationDeclaration<Who extends keyof Callers, Input extends z.ZodObject, Answer, Route> {
  readonly who: Who;
  /** Under /v1/campaigns/{id}. Without one, only the Worker's own code can call it. */
  readonly route?: Route;
  readonly summary: string;
  /** What it answers with, as a sentence for the reference. */
  readonly answer?: string;
  /** Give each field a `title`, and any form hints, with `.meta()`. */
  readonly input: Input;
  readonly example?: unknown;
  /** It changes nothing. */
  readonly reads?: true;
  /** Its answer holds a key or a code, and so is never stored. */
  readonly issuesKey?: true;
  /** It answers with a file, which `run` returns one `Chunk` at a time. */
  readonly download?: { readonly type: string; readonly fileName: string };

  /** It also works while an import is incomplete. */
  readonly duringImport?: true;
  /** Throws a `Refusal` to refuse, which rolls back all that it wrote. Only a download gets a `cursor`. */
  run(call: Call<Callers[Who]>, input: z.output<Input>, cursor?: unknown): Answer;
}

/** A declaration whose `who` is no longer part of its type. */
export type Operation<Input extends z.ZodObject = z.ZodObject, Answer = unknown, Route = string> = OperationDeclaration<
  keyof Callers,
  Input,
  Answer,
  Route
>;

/** Declares an operation. To put it in service, export it from operations.ts. */
export function operation<
  Who extends keyof Callers,
  Input extends z.ZodObject,
  Answer,
  const Route extends string = never,
>(declaration: OperationDeclaration<Who, Input, Answer, Route>): Operation<Input, Answer, Route> {
  return declaration as unknown as Operation<Input, Answer, Route>;
}

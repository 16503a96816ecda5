import type * as z from "zod";
import type { AnswerOf, Member, OperationName, RouteOf } from "./contract.ts";
import type { Cursor } from "./steps.ts";
import type { Store } from "./storage/store.ts";

/** A key, or an identity that a platform has vouched for, such as "discord:<server>:<user>". */
export type Caller = { readonly key: string } | { readonly identity: string } | { readonly stranger: true };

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
  readonly cursor: Cursor;
  readonly stepwise: boolean;
  /** Runs another operation as the same caller. If that throws a `RefusalError`, it has changed nothing. */
  perform<Name extends OperationName>(operation: Name, input: unknown): AnswerOf<Name>;
}

/** Who may call an operation → whom it is then sure to have. */
interface Callers {
  /** Nobody is a member yet: the object is new. */
  founder: undefined;
  anyone: Member | undefined;
  invitee: undefined;
  /** Any vouched-for identity, bound to a member or not. */
  identity: Member | undefined;
  member: Member;
  gm: Member;
}

export interface Declaration<Who extends keyof Callers, Input extends z.ZodObject, Answer, Route> {
  readonly who: Who;
  /** Under /v1/campaigns/{id}. Without one, only the Worker's own code can call it. */
  readonly route?: Route;
  readonly summary: string;
  readonly answer?: string;
  readonly input: Input;
  readonly example?: unknown;
  /** It changes nothing. */
  readonly reads?: true;
  /** Its answer holds a key or a code, and so is never stored. */
  readonly issuesKey?: true;
  /** Its answer may be long: it is streamed, or a client asks for it a step at a time. */
  readonly inParts?: { readonly type: string; readonly saveAs?: string };
  /** Its input may be far larger than a request's. */
  readonly takesFile?: true;
  /** It also works while an import is incomplete. */
  readonly duringImport?: true;
  /** A string that it returns is sent as it is, unless `goOn` made it. */
  run(call: Call<Callers[Who]>, input: z.output<Input>): Answer;
}

export type Operation = Declaration<keyof Callers, z.ZodObject, unknown, string>;

/** The public operations, each held to its route and answer in the contract. */
export type Declared = {
  readonly [Name in OperationName]: Declaration<keyof Callers, z.ZodObject, AnswerOf<Name> | string, RouteOf<Name>>;
};

export function operation<Who extends keyof Callers, Input extends z.ZodObject, Answer, const Route extends string>(
  declaration: Declaration<Who, Input, Answer, Route>,
): Declaration<keyof Callers, z.ZodObject, Answer, Route> {
  return declaration as unknown as Declaration<keyof Callers, z.ZodObject, Answer, Route>;
}

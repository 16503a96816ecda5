import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { call, Problem } from "../../api.ts";

/** Sends a request that creates or imports a campaign. */
export type PostNew = <T>(path: string, body: unknown) => Promise<T | Problem>;

/** A header holds bytes, so the secret goes as UTF-8, as it does from curl. */
function bearerOf(secret: string): string {
  return `Bearer ${String.fromCharCode(...new TextEncoder().encode(secret))}`;
}

/** Some hosts require a secret for new campaigns. Its field appears once the server has asked for it. */
export function useCreateSecret(): { postNew: PostNew; secretField: ComponentChildren } {
  const [secret, setSecret] = useState<string>();
  const id = useId();
  async function postNew<T>(path: string, body: unknown): Promise<T | Problem> {
    const headers = secret?.trim() ? { authorization: bearerOf(secret.trim()) } : undefined;
    const answer = await call<T>("POST", path, { body, headers });
    if (answer instanceof Problem && answer.code === "secret-needed") setSecret("");
    return answer;
  }
  const secretField = secret !== undefined && (
    <div class="field">
      <label for={id}>The server's secret</label>
      <input id={id} type="password" value={secret} onInput={(event) => setSecret(event.currentTarget.value)} />
    </div>
  );
  return { postNew, secretField };
}

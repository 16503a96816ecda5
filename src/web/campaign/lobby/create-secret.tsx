import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { asProblem, call } from "../../api.ts";

/** Sends a request that creates or imports a campaign. */
export type PostNew = <T>(path: string, body: unknown) => Promise<T>;

/** A header holds bytes, so the secret goes as UTF-8, as it does from curl. */
function bearerOf(secret: string): string {
  return `Bearer ${String.fromCharCode(...new TextEncoder().encode(secret))}`;
}

/** Some hosts require a secret for new campaigns. Its field appears once the server has asked for it. */
export function useCreateSecret(): { postNew: PostNew; secretField: ComponentChildren } {
  const [secret, setSecret] = useState<string>();
  const id = useId();
  async function postNew<T>(path: string, body: unknown): Promise<T> {
    const headers = secret?.trim() ? { authorization: bearerOf(secret.trim()) } : undefined;
    try {
      return await call<T>("POST", path, { body, headers });
    } catch (error) {
      if (asProblem(error).code === "secret-needed") setSecret("");
      throw error;
    }
  }
  const secretField = secret !== undefined && (
    <div class="field">
      <label for={id}>The server's secret</label>
      <input id={id} type="password" value={secret} onInput={(event) => setSecret(event.currentTarget.value)} />
    </div>
  );
  return { postNew, secretField };
}

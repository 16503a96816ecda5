import type { ComponentChildren, FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";

export function LoadFailure(): ComponentChildren {
  return (
    <p class="problem" role="alert">
      This part of the page didn't load.{" "}
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </p>
  );
}

/** A component whose code is fetched when it is first shown. */
export function lazy<P extends object>(load: () => Promise<FunctionComponent<P>>): FunctionComponent<P> {
  let known: FunctionComponent<P> | undefined;
  return (props) => {
    const [Loaded, setLoaded] = useState(() => known);
    useEffect(() => {
      load().then(
        (loaded) => {
          known = loaded;
          setLoaded(() => loaded);
        },
        () => setLoaded(() => LoadFailure),
      );
    }, []);
    return Loaded ? <Loaded {...props} /> : <p class="hint loading">Loading…</p>;
  };
}

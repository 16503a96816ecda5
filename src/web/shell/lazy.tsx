import type { ComponentChildren, FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export function Loading(): ComponentChildren {
  return <p class="hint loading">Loading…</p>;
}

export function LoadFailure({ detail = "This part of the page didn't load." }: { detail?: string }): ComponentChildren {
  return (
    <p class="problem" role="alert">
      {detail}{" "}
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
    useLayoutEffect(() => {
      load().then(
        (loaded) => {
          known = loaded;
          setLoaded(() => loaded);
        },
        () => setLoaded(() => () => <LoadFailure />),
      );
    }, []);
    return Loaded ? <Loaded {...props} /> : <Loading />;
  };
}

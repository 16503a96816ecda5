import type { ComponentChildren } from "preact";
import { download } from "../download.ts";
import { damagedData, discardDamagedData, type StorageFault, storageFaults } from "../store/stored.ts";

const WORDS: Record<StorageFault, string> = {
  unsaved:
    "This browser's storage is full or turned off, so your latest changes last only while this tab is open. To keep them, open Backup at the foot of the page.",
  newer:
    "A newer version of Interlude saved data in this browser. It is untouched, and changes made here are not saved. Reload the page.",
};

export function StorageNotice(): ComponentChildren {
  const damaged = damagedData();
  return (
    <>
      {storageFaults().map((fault) => (
        <p key={fault} class="notice" role="alert">
          {WORDS[fault]}
        </p>
      ))}
      {damaged.length > 0 && (
        <p class="notice row" role="alert">
          Some data in this browser could not be read. It has been set aside.
          <button type="button" onClick={() => download("interlude-damaged.txt", damaged.join("\n\n"), "text/plain")}>
            Download it
          </button>
          <button type="button" onClick={discardDamagedData}>
            Discard it
          </button>
        </p>
      )}
    </>
  );
}

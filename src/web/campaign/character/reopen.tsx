import type { ComponentChildren } from "preact";
import type { Entry } from "../../../campaign/contract/entries.ts";
import { useDraft } from "../../store/drafts.ts";
import { NEW_SHEET, type SheetDraft, sheetDraftName } from "../../table/sheet-form.tsx";
import { useSession } from "../session.ts";

/** Puts a declined sheet or edit back into the editor, to be mended and sent again. */
export function Reopen({ entry }: { entry: Entry }): ComponentChildren {
  const { campaign, to } = useSession();
  const view = campaign.characters.find(({ id }) => id === entry.characters[0]?.id);
  const [, setDraft] = useDraft<SheetDraft>(campaign.id, sheetDraftName(view?.id));
  const reopen = (): void => {
    const from = view?.character ?? {};
    setDraft({
      from,
      to: Object.fromEntries(Object.entries({ ...from, ...entry.proposal }).filter(([, value]) => value !== null)),
    });
    location.assign(view ? to("character", view.id, "edit") : to("add", NEW_SHEET));
  };
  return (
    <button type="button" class="primary" onClick={reopen}>
      Reopen the sheet
    </button>
  );
}

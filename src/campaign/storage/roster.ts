import type { CharacterState } from "../state.ts";
import type { Shelf } from "./database.ts";

/** What finding and listing characters needs, so that neither reads their sheets. */
export interface Card extends Pick<CharacterState, "id" | "owner" | "retired" | "until"> {
  readonly name: string;
  /** Rises in the order that they were made. */
  readonly seat: number;
}

function sameCard(a: CharacterState | null, b: CharacterState | null): boolean {
  return a?.sheet.name === b?.sheet.name && a?.owner === b?.owner && a?.retired === b?.retired && a?.until === b?.until;
}

/** A card for each character. They are stored as one row, as Cloudflare bills for every row read. */
export class Roster {
  private changed?: Map<string, Card>;

  constructor(private readonly meta: Pick<Shelf<{ roster: readonly Card[] }>, "get" | "set">) {}

  all(): readonly Card[] {
    return this.changed ? [...this.changed.values()] : (this.meta.get("roster") ?? []);
  }

  inPlay(): Card[] {
    return this.all().filter(({ retired }) => !retired);
  }

  /** Follows a write to the state. */
  follow(seat: number, before: CharacterState | null, after: CharacterState | null): void {
    if (sameCard(before, after)) return;
    this.changed ??= new Map(this.all().map((card) => [card.id, card]));
    if (!after) this.changed.delete((before as CharacterState).id);
    else {
      const { id, sheet, owner, retired, until } = after;
      this.changed.set(id, { seat, id, name: sheet.name, owner, retired, until });
    }
  }

  /** Once for a transaction, however many characters it changed. */
  write(): void {
    if (this.changed) this.meta.set("roster", this.all());
    this.forget();
  }

  forget(): void {
    this.changed = undefined;
  }
}

import { type Call, post, type Rig, send } from "./rig.ts";

/** A campaign, driven over HTTP. */
export class Table {
  private constructor(
    readonly id: string,
    readonly url: string,
    readonly gmKey: string,
    private readonly inviteKey: string,
  ) {}

  /** From the answer that created or imported it. */
  static from({ origin }: Pick<Rig, "origin">, created: string): Table {
    const { id, gmKey, inviteKey } = JSON.parse(created);
    return new Table(id, `${origin}/v1/campaigns/${id}`, gmKey, inviteKey);
  }

  static async found(rig: Pick<Rig, "origin">, ruleset: string): Promise<Table> {
    const settings = { name: "Bench", ruleset, approval: "none" };
    return Table.from(rig, await send(post(`${rig.origin}/v1/campaigns`, settings)));
  }

  call(path: string, body?: unknown, key = this.gmKey): Call {
    return post(this.url + path, body, key);
  }

  async ask<Answer = Record<string, string>>(path: string, body?: unknown, key?: string): Promise<Answer> {
    return JSON.parse(await send(this.call(path, body, key)));
  }

  /** Gives the new player's key. */
  async seat(character: { name: string }): Promise<string> {
    const { playerKey } = await this.ask("/players", { name: character.name }, this.inviteKey);
    await this.ask("/characters", { character }, playerKey);
    return playerKey as string;
  }

  /** Ten years in town, which is 7,300 periods. */
  openTown(characters = ["everyone"]): Promise<unknown> {
    return this.ask("/downtime", { days: 3_650, place: { town: "Fallow", townLevel: 3 }, characters });
  }
}

export const GAMBLE = { activity: "gamble", options: { wager: 2 } };

export function gambler(name: string): { name: string } {
  const items = [
    { name: "Dagger", cost: "1 gp" },
    { name: "Rope", cost: "1 gp" },
    { name: "Dice", cost: "1 sp" },
  ];
  return { name, ...{ level: 3, coins: { gp: 100_000 }, items } };
}

import type { Dice, Roller } from "../../engine/dice/dice.ts";
import { type Copper, formatMoney, split } from "../../engine/sheet/money.ts";
import { namesOf } from "../../engine/words.ts";

export const CALLS = ["thieves", "wizards"] as const;
type Side = (typeof CALLS)[number];

export interface Seat extends Roller {
  readonly call: Side;
  held: Copper;
  /** The turn on which they dropped out. */
  out?: number;
}

export interface Stakes {
  /** What one coin is worth. */
  readonly coin: Copper;
  readonly pot: Copper;
  readonly mostTurns: number;
  readonly brokeDropOut: boolean;
}

type Move = "level" | "takes" | "collects" | "pays" | "sweeps" | "forfeits";

// How the story tells each move. The sum of money follows.
const MOVES = {
  takes: "thieves, as called. Takes ",
  collects: "wizards, as called. The others pay in ",
  sweeps: "three wizards. Takes the pot of ",
  forfeits: "three thieves. The others share the pot of ",
};
const WRONG_SIDE = { thieves: "wizards, not thieves. Pays in ", wizards: "thieves, not wizards. Pays in " };

interface Throw {
  readonly seat: Seat;
  readonly faces: readonly number[];
  readonly move: Move;
  readonly sum: Copper;
  readonly pot: Copper;
}

const WIZARD = 6;
const THIEF = 1;

/** How far wizards are ahead of thieves, and the number of coins at stake. */
function readDice(faces: readonly number[]): { lead: number; coins: number } {
  let lead = 0;
  let lowest = WIZARD;
  for (const face of faces) {
    if (face === WIZARD) lead++;
    else if (face === THIEF) lead--;
    else lowest = Math.min(lowest, face);
  }
  return { lead, coins: lowest === WIZARD && lead < 0 ? THIEF : lowest };
}

/** One game of wizards and thieves. Coins only ever move between a seat and the pot. */
export class DiceGame {
  readonly turns: Throw[] = [];
  /** If no throw won the pot, those who shared it at the end. */
  private lastIn: readonly Seat[] = [];
  private playing: readonly Seat[];
  private pot: Copper;

  constructor(
    private readonly seats: readonly Seat[],
    private readonly stakes: Stakes,
  ) {
    this.playing = seats;
    this.pot = stakes.pot;
  }

  play(dice: Dice): void {
    let place = 0;
    while (this.pot > 0 && this.playing.length > 1 && this.turns.length < this.stakes.mostTurns) {
      const seat = this.seats[place];
      const again = seat && seat.out === undefined && this.takeTurn(seat, dice);
      if (!again) place = (place + 1) % this.seats.length;
    }
    if (this.pot > 0) this.lastIn = this.playing;
    this.shareOut(this.lastIn);
  }

  story(): string[] {
    const lines = this.turns.map(({ seat, faces, move, sum, pot }) => {
      const thrown = `${seat.name} rolls ${faces[0]}, ${faces[1]}, ${faces[2]}: `;
      if (move === "level") return `${thrown}level.`;
      const left = pot > 0 ? `. Pot: ${formatMoney(pot)}.` : ". The pot is empty.";
      return thrown + (move === "pays" ? WRONG_SIDE[seat.call] : MOVES[move]) + formatMoney(sum) + left;
    });
    for (const { name, out } of this.seats) if (out !== undefined) lines[out] += ` ${name} is broke and drops out.`;
    const names = namesOf(this.lastIn);
    if (this.lastIn.length === 1) lines.push(`${names} is the last one in, and takes the pot.`);
    if (this.lastIn.length > 1) lines.push(`Time is called, and ${names} split the pot.`);
    return lines;
  }

  /** True if the same player rolls again. */
  private takeTurn(seat: Seat, dice: Dice): boolean {
    const { faces } = dice.roll("Throw", "3d6", { by: seat, byFace: true });
    const { lead, coins } = readDice(faces);
    const stake = coins * this.stakes.coin;
    const before = this.pot;
    const move = moveOf(lead, seat.call);
    if (move === "takes") this.take(seat, Math.min(stake, this.pot));
    if (move === "sweeps") this.take(seat, this.pot);
    if (move === "forfeits") this.shareOut(this.playing.filter((other) => other !== seat));
    if (move === "pays") this.payIn(seat, stake);
    if (move === "collects") for (const other of this.playing) if (other !== seat) this.payIn(other, stake);
    this.turns.push({ seat, faces, move, sum: Math.abs(this.pot - before), pot: this.pot });
    return move === "takes" || move === "collects";
  }

  private take(seat: Seat, sum: Copper): void {
    seat.held += sum;
    this.pot -= sum;
  }

  private payIn(seat: Seat, stake: Copper): void {
    const { coin, brokeDropOut } = this.stakes;
    this.take(seat, -Math.min(stake, seat.held - (seat.held % coin)));
    if (seat.held >= coin || !brokeDropOut) return;
    seat.out = this.turns.length;
    this.playing = this.playing.filter((other) => other !== seat);
  }

  private shareOut(among: readonly Seat[]): void {
    const shares = split(this.pot, among.length);
    for (const [place, seat] of among.entries()) this.take(seat, shares[place] ?? 0);
  }
}

function moveOf(lead: number, call: Side): Move {
  if (lead === 0) return "level";
  if (Math.abs(lead) === 3) return lead > 0 ? "sweeps" : "forfeits";
  if (lead > 0 !== (call === "wizards")) return "pays";
  return lead > 0 ? "collects" : "takes";
}

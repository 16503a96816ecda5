import * as z from "zod";
import { integer, listOf, name, price } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { refuse } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { purse } from "../../engine/sheet/character.ts";
import { gainCoins } from "../../engine/sheet/effects.ts";
import { COPPER_IN, type Copper, copper, formatMoney, worth } from "../../engine/sheet/money.ts";
import { counted, listed, namesOf } from "../../engine/words.ts";
import { CALLS, DiceGame, type Seat } from "./dice-game.ts";
import { activity } from "./kit.ts";

export const DICE_GAME_LIMITS = { opponents: LIMITS.party, ante: 1_000_000, turns: 1_000 } as const;

const ante = integer(1, DICE_GAME_LIMITS.ante);

const opponent = z.strictObject({
  name: name.meta({ title: "Name" }),
  coins: z
    .union([price, purse])
    .optional()
    .meta({ title: "Coins", description: "What they can lose. Default: five antes.", control: "money" }),
  call: z.enum(CALLS).optional().meta({ title: "Call", advanced: true }),
});

function fortune(name: string, net: Copper): string {
  return net === 0 ? `${name} breaks even` : `${name} ${net > 0 ? "wins" : "loses"} ${formatMoney(Math.abs(net))}`;
}

export const wizardsAndThieves = activity({
  id: "wizards-and-thieves",
  title: "Wizards and thieves",
  summary: "Play the tavern dice game for a pot, against each other or the GM's opponents.",
  rules: [
    "A dice game for a pot‡. The party and any `opponents` each put in an `ante` of 6† coins, and roll in that order. An opponent with no stated coins has five† antes.",
    "The roller calls wizards or thieves and rolls 3d6. A 6 is a wizard, a 1 is a thief, and they cancel in pairs. N is the lowest die that shows 2 to 5 or, if there is none, the die that was not cancelled.",
    "If the roller called thieves and thieves are ahead, they take N coins from the pot and roll again. If they called wizards and wizards are ahead, everyone else pays in N and the roller rolls again. If the other side is ahead, the roller pays in N and passes the dice. If neither is, they just pass the dice.",
    "Three 6s take the pot, and three 1s give it to the others. The game also ends when the pot is empty. Whoever is broke after paying in drops out†, and the last one in takes the pot. Each roll is a turn, and after 400 turns† those still in split the pot.",
  ],
  outcomes: ["won", "even", "lost"],
  who: "party",
  options: z.strictObject({
    ante: ante.optional().meta({ title: "Ante", description: "The coins that each player puts in. Default: 6." }),
    coin: z.enum(["cp", "sp", "gp"]).default("cp").meta({ title: "Coin", description: "The coin played for." }),
    opponents: listOf(opponent, DICE_GAME_LIMITS.opponents)
      .default(() => [])
      .meta({ title: "Opponents", description: "Who plays besides the party.", gm: true }),
    call: z.enum(CALLS).default("thieves").meta({ title: "Call", description: "What the players call." }),
  }),
  main: "ante",
  example: { opponents: [{ name: "Old Wick", coins: "5 sp" }] },
  rulings: {
    diceAnte: ruling("†", "Ante at wizards and thieves", ante, 6),
    diceOpponentAntes: ruling("†", "Antes held by an opponent with no stated coins", integer(1, 1_000), 5),
    diceBrokeDropOut: ruling("†", "A broke player drops out of the dice game", z.boolean(), true),
    diceMostTurns: ruling("†", "Turns after which the pot is split", integer(1, DICE_GAME_LIMITS.turns), 400),
  },

  quote({ party, house, options }) {
    if (party.length + options.opponents.length < 2) {
      return refuse("nobody-to-play", "It takes two to play: bring a party, or name opponents.", "opponents");
    }
    const stake = (options.ante ?? house.diceAnte) * COPPER_IN[options.coin];
    const rivals = options.opponents.map(({ name, coins, call = options.call }): Seat => {
      if (coins === undefined) return { name, call, held: stake * house.diceOpponentAntes };
      return { name, call, held: typeof coins === "object" ? worth(coins) : copper(coins) };
    });
    const short = rivals.find(({ held }) => held < stake);
    if (short) {
      const detail = `${short.name} needs ${formatMoney(stake)} and has ${formatMoney(short.held)}.`;
      return refuse("cannot-afford", detail, "opponents");
    }
    // Opponents come to each game with a full purse, so a player could win from the same ones without end.
    const claims = rivals.length > 0 ? [`a game against ${namesOf(rivals)} for an ante of ${formatMoney(stake)}`] : [];
    return { cost: party.map(() => stake), stake, rivals, claims };
  },

  resolve({ party, dice, house, options: { coin, call } }, { stake, rivals }) {
    // The party's antes are already paid.
    const seats: Seat[] = [
      ...party.map(({ name, coins }) => ({ name, call, held: worth(coins) })),
      ...rivals.map(({ name, call, held }) => ({ name, call, held: held - stake })),
    ];
    const anted = seats.map(({ held }) => held);
    const { diceMostTurns: mostTurns, diceBrokeDropOut: brokeDropOut } = house;
    const game = new DiceGame(seats, { coin: COPPER_IN[coin], pot: stake * seats.length, mostTurns, brokeDropOut });
    game.play(dice);
    const takings = (place: number): Copper => (seats[place]?.held ?? 0) - (anted[place] ?? 0);
    const net = (place: number): Copper => takings(place) - stake;
    const turns = game.turns.length;
    return {
      outcome: net(0) > 0 ? "won" : net(0) < 0 ? "lost" : "even",
      effects: party.map((who, place) => gainCoins(who, takings(place), coin)),
      measures: { turns },
      tell: () => ({
        summary: `After ${counted(turns, "turn")} of wizards and thieves, ${listed(seats.map(({ name }, place) => fortune(name, net(place))))}.`,
        story: game.story(),
        details: { turns, players: seats.map(({ name, held }, place) => ({ name, netCp: net(place), heldCp: held })) },
      }),
    };
  },
});

// An original pack. Its numbers and words are Interlude's own.

import type { Definition } from "../custom/definition.ts";

const carousing: Definition = {
  title: "Carouse",
  summary: "Spend five nights making friends, among whatever company you can afford.",
  group: "each",
  spends: 5,
  inputs: [{ name: "Company", type: "choice", choices: ["dockside", "guildhall", "palace"], default: "dockside" }],
  lookups: [{ name: "Bill", grid: "company, cost\ndockside, 8\nguildhall, 40\npalace, 200" }],
  cost: "bill(company)",
  rolls: [{ skill: "Persuasion", plus: "company-1" }],
  outcomes: [
    {
      min: 1,
      max: 6,
      outcome: "offended",
      text: "The story about the goose was, it turns out, about your host.",
      contact: "foe",
    },
    { min: 7, max: 11, outcome: "forgotten", text: "Everyone was delighted to meet you, and nobody caught the name." },
    {
      min: 12,
      max: 19,
      outcome: "befriended",
      text: "You carry someone home at dawn, and they remember it.",
      contact: "friend",
    },
    {
      min: 20,
      outcome: "toasted",
      text: "By the fifth night the party waits for you before it starts.",
      contact: "patron",
    },
  ],
  complication: {
    chance: 10,
    rows: [
      { min: 1, text: "You signed something. The other party has had it framed.", coins: "-bill(company)/2" },
      {
        min: 2,
        text: "A statue now wears your cloak, and the watch would like to know how.",
        conditions: ["Sought by the watch"],
      },
      { min: 3, text: "You have agreed to judge a pie contest between two feuding families.", contact: "foe" },
      { min: 4, text: "There is a key in your boot. It is warm.", items: [{ name: "Warm brass key" }] },
    ],
  },
};

const work: Definition = {
  title: "Work",
  summary: "Hire on by the day. Harder work pays better, if you are up to it.",
  spends: "days",
  inputs: [
    { name: "Days", min: 1, max: 60, default: 5 },
    { name: "Job", type: "choice", choices: ["rough", "skilled", "expert"], default: "rough" },
    {
      name: "Skill",
      type: "check",
      choices: ["Athletics", "Performance", "Investigation", "Medicine"],
      default: "Athletics",
    },
  ],
  lookups: [
    {
      name: "Wage",
      grid: "job, 0, 1, 2, 3\nrough, 2 sp, 8 sp, 12 sp, 2 gp\nskilled, 0, 6 sp, 2 gp, 3 gp\nexpert, 0, 0, 4 gp, 6 gp",
    },
  ],
  rolls: [{ using: "Skill", dc: "4+5*job" }],
  degrees: true,
  outcomes: [
    { min: 0, text: "The foreman uses your work to show the apprentices what to avoid." },
    { min: 1, text: "You are kept on, mostly for carrying things." },
    { min: 2, text: "The days pass, the work holds, and the pay is on the table." },
    { min: 3, text: "They ask whether you have a sibling who needs a job." },
  ],
  always: { coins: "wage(job, degree)*days" },
  complication: {
    chance: 10,
    rows: [
      { min: 1, text: "The guild notices that you are not a member.", coins: "-1d4 gp" },
      { min: 2, text: "You were given somebody's job, and somebody minds.", contact: "foe" },
      { min: 3, text: "You see a second ledger, and its owner sees you see it.", contact: "friend" },
    ],
  },
};

const prizeFighting: Definition = {
  title: "Prize fighting",
  id: "prize-fight",
  summary: "Three bouts behind the tannery, against whoever turns up.",
  spends: 3,
  cost: "2 gp",
  rolls: [
    { skill: "Athletics", dc: "8+1d10" },
    { skill: "Acrobatics", dc: "8+1d10" },
    { ability: "con", plus: "1d4", dc: 14 },
  ],
  outcomes: [
    { min: 0, outcome: "flattened", text: "You are told afterwards that it was a good fight.", hp: "-2d4" },
    { min: 1, outcome: "bruised", text: "One win, and a tooth that may not be yours.", coins: "6 gp", hp: "-1d4" },
    {
      min: 2,
      outcome: "runner-up",
      text: "The crowd has begun to get your name nearly right.",
      coins: "20+2*level gp",
    },
    {
      min: 3,
      outcome: "champion",
      text: "They carry you twice round the yard, and drop you only once.",
      coins: "60+5*level gp",
    },
  ],
  complication: {
    chance: 15,
    rows: [
      { min: 1, text: "Someone had paid for you to lose, and forgot to tell you.", contact: "foe" },
      { min: 2, text: "A rib clicks when you laugh.", conditions: ["Cracked rib"] },
      { min: 3, text: "A veiled spectator sends down a card and a salve.", contact: "patron" },
    ],
  },
};

const gambling: Definition = {
  title: "Gamble",
  summary: "Put a stake on the table, and read the faces around it.",
  spends: 2,
  inputs: [
    { name: "Stake", type: "money", min: 1, max: 500 },
    { name: "Play", type: "check", choices: ["Insight", "Deception", "Sleight of Hand"], default: "Insight" },
  ],
  cost: "stake",
  rolls: [{ using: "Play", dc: "9+2d6" }],
  degrees: true,
  outcomes: [
    { min: 0, outcome: "cleaned out", text: "You chase the loss until the candles give up.", coins: "-stake/2" },
    { min: 1, outcome: "lost", text: "The old woman with the knitting takes it all." },
    { min: 2, outcome: "won", text: "You leave while they still like you.", coins: "stake*1.75" },
    { min: 3, outcome: "swept the table", text: "Somebody has to fetch you a second purse.", coins: "stake*3" },
  ],
  complication: {
    chance: 10,
    rows: [
      { min: 1, text: "A card falls out of your sleeve. You have never seen it before.", contact: "foe" },
      {
        min: 2,
        text: "A debt is settled with the deed to somewhere damp.",
        items: [{ name: "Deed to a drowned mill" }],
      },
      { min: 3, text: "The watch raids the game, and keeps the change.", losePercent: 5 },
    ],
  },
};

const heist: Definition = {
  title: "Heist",
  summary: "Watch the house, get inside, and open the box. A crew takes the steps in turn.",
  group: "together",
  spends: 6,
  inputs: [{ name: "Mark", type: "choice", choices: ["shop", "mansion", "treasury"], default: "shop" }],
  lookups: [
    { name: "Job", grid: "mark, dc, tools, haul\nshop, 11, 5, 60\nmansion, 15, 30, 300\ntreasury, 20, 120, 1400" },
  ],
  cost: "job(mark, 2)",
  rolls: [
    { skill: "Investigation", dc: "job(mark, 1)", label: "Watching the house" },
    { skill: "Stealth", dc: "job(mark, 1)", label: "Getting inside" },
    { skill: "Sleight of Hand", tool: "Thieves' Tools", dc: "job(mark, 1)", label: "Opening the box" },
  ],
  outcomes: [
    {
      min: 0,
      outcome: "caught",
      text: "The lamps come on all at once.",
      losePercent: 25,
      conditions: ["Awaiting trial"],
    },
    { min: 1, outcome: "fled", text: "You leave by the coal chute, with coal." },
    { min: 2, outcome: "half the haul", text: "A dog wakes, and you take what is on top.", coins: "job(mark, 3)/2" },
    { min: 3, outcome: "clean away", text: "They will not notice until quarter day.", coins: "job(mark, 3)" },
  ],
  complication: {
    chance: "10*mark",
    rows: [
      { min: 1, text: "Another crew had planned the same night for a year.", contact: "foe" },
      { min: 2, text: "A child at an upstairs window draws very well.", conditions: ["Wanted"] },
      { min: 3, text: "A bundle of letters has come away with you.", items: [{ name: "Somebody's letters" }] },
    ],
  },
};

export const LOW_COMPANY = {
  title: "Low company",
  description: "Carousing, work, prize fighting, gambling and a heist, each with its complications.",
  houseRules: { activities: [carousing, work, prizeFighting, gambling, heist] },
};

const ON_LAND = [
  "the party sets out at first light, and argues about the way until noon.",
  "a steady rain finds every gap in every cloak.",
  "crows keep the party company for most of the afternoon.",
  "the miles go by easily, and somebody sings.",
  "the wind is in their faces whichever way they turn.",
  "they pass the ashes of someone else's fire, long cold.",
  "a strap breaks, and the morning goes to mending it.",
  "mist lies on the ground until the sun is high.",
  "nobody says much, and the shadows grow long early.",
];

const AFLOAT = [
  "a fair wind holds from dawn, and there is little to do but bail.",
  "the sail hangs slack until noon, and everyone takes a turn at the oars.",
  "spray gets into the bread, the blankets and the tinder.",
  "something large swims alongside for an hour, and then loses interest.",
  "a squall comes and goes, and takes a hat with it.",
];

/** What players are told of a day. None of it depends on the map, so it gives nothing away. */
export const ROAD_COLOUR = { walking: ON_LAND, mounted: ON_LAND, sailing: AFLOAT };

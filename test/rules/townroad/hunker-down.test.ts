import { expect, test } from "vitest";
import { doing, house } from "./support.ts";

const march = doing("forced-march", { miles: 25 }, { rations: 2, surges: { current: 3, max: 5 } });
const hunker = doing("hunker-down");

test("hunkering down brings back one missing surge, and no temporary one", () => {
  expect(hunker({}, [], { surges: { current: 1, max: 5 } }).character.surges.current).toBe(2);
  expect(hunker({}, [], { surges: { max: 5 } }).character.surges).toEqual({ current: 5, max: 5, temporary: 0 });
});

test("its advantage against weather lasts through the next period spent", () => {
  const { conditions } = hunker({}, [], {}, { repeat: 2 }).character;
  expect(conditions).toEqual(["hunkered down"]);
  const stormy = march({ weather: true }, [1, 12, 12], { conditions }, { repeat: 2 });
  expect(stormy.rolls.map(({ notation }) => notation)).toEqual(["2d20kh1", "1d20"]);
  expect(march({}, [12], { conditions }).character.conditions).toEqual([]);
  expect(march({}, [12], { conditions }, house({ conditionsLapse: false })).character.conditions).toEqual(conditions);
  const called = doing("call-contact")({ contact: "Oda" }, [1, 1], { conditions, contacts: [{ name: "Oda" }] });
  expect(called.character.conditions).toEqual(conditions);
});

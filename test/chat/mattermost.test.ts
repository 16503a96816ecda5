import { expect, test } from "vitest";
import { deliver, SECRETS, TYPED } from "../support/chat.ts";
import { useWorker } from "../support/worker.ts";

const twoTeams = useWorker({ bindings: { MATTERMOST_TOKEN: "T1:first, T2:second" } });
const unlabelled = useWorker({ bindings: { MATTERMOST_TOKEN: "first,second" } });

async function statusOf(worker, space, token) {
  const { path, body } = TYPED.mattermost("roll 1d6", { space });
  return (await deliver(worker, { path, headers: {}, body: body.replace(SECRETS.MATTERMOST_TOKEN, token) })).status;
}

test.each([
  [1, "first", 200],
  [2, "second", 200],
  [2, "first", 401],
  [3, "first", 401],
  [3, "", 401],
])("Team %i with the token %j gets %i.", async (team, token, status) => {
  expect(await statusOf(twoTeams, team, token)).toBe(status);
});

test("Several tokens without their teams are refused, and the server says that it is not ready.", async () => {
  expect(await statusOf(unlabelled, 1, "first")).toBe(401);
  expect((await unlabelled.get("/chat/mattermost")).body).toEqual({ ready: false });
});

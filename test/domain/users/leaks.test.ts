import { expect, it } from "vitest";
import { KEPT_FROM, playAll, SECRETS } from "./leaks";

it("shows no player a secret, in any window, card, notice or answer, and shows the GM each", async () => {
  const toldToGM = await playAll();
  const all = [SECRETS, ...Object.values(KEPT_FROM)].flatMap(Object.entries<RegExp>);
  expect(all.filter(([, pattern]) => !pattern.test(toldToGM))).toEqual([]);
});

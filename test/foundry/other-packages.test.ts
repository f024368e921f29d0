import { expect, it } from "vitest";
import { activateDiceSoNice } from "../host/actions/dice-so-nice";
import { Link } from "../host/link";
import { itemUuid, Rig, WREN } from "../rig";
import { configure, owedBy } from "../rig/steps";

it("shows no result of a gear check while Dice So Nice still rolls its dice", async () => {
  const rig = new Rig();
  let shown;
  const gm = await rig.join("gm", new Link(), ({ globals }) => void (shown = activateDiceSoNice(globals)));
  await configure(gm, "world", { allGear: true });
  await rig.clock.settle(gm.actions.attack(gm.globals.fromUuidSync(itemUuid("Clockwork Pistol", WREN))));
  await rig.clock.pass(100);
  const [prompt] = owedBy(gm, WREN);
  await gm.do("answerPrompt", WREN, { prompt });
  expect(gm.globals.game.messages.contents.at(-1).flags["make-and-mend"].card).toContain("verdict");
  expect(JSON.stringify(shown().map(({ flags }) => flags))).not.toContain("verdict");
});

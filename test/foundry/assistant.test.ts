import { describe, expect, it, vi } from "vitest";
import { demoWorld, idFor } from "../host";
import { Rig, STASH, WREN } from "../rig";
import { configure, countOf, finish, parts, start, stockOf, work } from "../rig/steps";

const CAUSE = /needs a GM with the permission “Modify Configuration Settings”/;
const TO_STASH = { material: parts(), worth: 1, toStash: true };

/** Only full GMs may write settings, and only the assistant and a player are online. */
async function table() {
  const rig = new Rig();
  const gm = await rig.join("gm");
  await gm.globals.game.settings.set("core", "permissions", { SETTINGS_MODIFY: [4] });
  await configure(gm, "world", { stash: STASH });
  gm.disconnect();
  const [assistant, player] = await rig.seats("gm2", "player1");
  return { rig, assistant, player };
}

describe("with only an assistant GM who may not write settings", () => {
  it("what needs the world is refused with the cause, before any write", async () => {
    const { rig, assistant, player } = await table();
    await expect(configure(assistant, "world", { salvage: 10 })).rejects.toThrow(CAUSE);
    await expect(player.do("buy", WREN, TO_STASH)).rejects.toThrow(CAUSE);
    expect([assistant.link.writes, player.link.writes, rig.errors]).toEqual([0, 0, []]);
  });

  it("a check whose product would go to the stash is refused before it is rolled", async () => {
    const { assistant, player } = await table();
    const project = await start(player, WREN, "Ferry Sword", { fromStash: false, toStash: true });
    const uniform = vi.spyOn(assistant.globals.CONFIG.Dice, "randomUniform");
    await expect(work(player, WREN, project)).rejects.toThrow(CAUSE);
    expect(uniform).not.toHaveBeenCalled();
  });

  it("steps on one actor still work", async () => {
    const { assistant, player } = await table();
    await finish(assistant, WREN, await start(player, WREN, "Clockwork Pistol", { fromStash: false }));
    expect(countOf(player, WREN, "Clockwork Pistol")).toBe(2);
  });

  it("a player's click waits for a GM who may, and the assistant's own does not", async () => {
    const { rig, assistant, player } = await table();
    const before = stockOf(player, STASH);
    const click = player.parts.act("buy", WREN, TO_STASH);
    await rig.clock.settle(assistant.parts.act("configure", null, { world: { salvage: 10 } }));
    await rig.join("player2");
    await rig.clock.pass(5_000);
    expect([...player.notifications, ...assistant.notifications]).toMatchObject([
      { type: "info", message: expect.stringMatching(CAUSE) },
      { type: "warn", message: expect.stringMatching(CAUSE) },
    ]);
    expect(stockOf(player, STASH)).toBe(before);

    await rig.join("gm");
    await rig.clock.pass(10_000);
    expect([await click, stockOf(player, STASH)]).toEqual([null, before + 1]);
    expect(player.notifications).toMatchObject([{ removed: true }]);
  });
});

it("of two assistants, the one who may write settings carries orders out", async () => {
  const world = demoWorld("dnd5e");
  Object.assign(world.users.find(({ _id }) => _id === idFor("gm")) ?? {}, { role: 3 });
  const rig = new Rig({ world });
  const seats = await rig.seats("gm", "gm2");
  const deniedId = seats[0]!.globals.game.users.activeGM!.id;
  // Foundry can also deny a permission to one user, which the stand-in cannot.
  for (const { globals } of seats)
    Object.defineProperty(globals.game.users.get(deniedId), "can", { value: () => false });
  const denied = seats.find(({ me }) => me().id === deniedId)!;

  await configure(denied, "world", { salvage: 10 });
  expect(seats.map(({ link }) => link.writes > 0)).toEqual(seats.map((seat) => seat !== denied));
});

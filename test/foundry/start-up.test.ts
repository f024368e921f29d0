import { describe, expect, it } from "vitest";
import { ID, itemUuid, Rig, WREN } from "../rig";
import { countOf, finish } from "../rig/steps";

const fail = () => {
  throw new Error("Out of order");
};

/** A GM's tab in which another module runs `atInit` with the API, and `system` is the usual adapter. */
async function joinWith(atInit: (api: any, system: any, globals: any) => unknown) {
  const rig = new Rig();
  const { system } = (await new Rig().join("gm")).liveEnv();
  const gm = await rig.join("gm", undefined, ({ globals }) =>
    globals.Hooks.once(`${ID}.init`, (api) => atInit(api, system, globals)),
  );
  const craft = () => rig.clock.settle(gm.api.craft(WREN, itemUuid("Ferry Sword"), { buyMissing: true }));
  const errorsShown = () => gm.notifications.filter(({ type }) => type === "error").map(({ message }) => message);
  return { rig, gm, craft, errorsShown };
}

describe("an optional part that fails", () => {
  it.each([
    ["gear checks in combat", { watchCombat: fail }],
    ["gear checks in combat", { watchCombat: async () => fail() }],
    ["scrolls and enchantments", { products: { load: async () => fail() } }],
  ])("is reported once, and crafting goes on without %s", async (part, faulty) => {
    const { rig, gm, craft, errorsShown } = await joinWith((api, system) =>
      api.registerSystem({ ...system, ...faulty }),
    );
    await finish(gm, WREN, (await craft()).id);
    expect(countOf(gm, WREN, "Ferry Sword")).toBe(1);
    expect(errorsShown()).toEqual([expect.stringMatching(new RegExp(`without ${part}.*Out of order`))]);
    expect(rig.errors).toHaveLength(1);
  });
});

it("shows the error of an essential part, and rejects commands with it", async () => {
  const { gm, craft, errorsShown } = await joinWith((_api, _system, { game }) => (game.socket.on = fail));
  expect(errorsShown()).toEqual([expect.stringMatching(/could not start.*Out of order/)]);
  await expect(craft()).rejects.toThrow(/could not start.*Out of order/);
  await expect(gm.api.open("overview")).rejects.toThrow("could not start");
});

describe.each(["registerRuleset", "registerWear", "registerSystem"] as const)("a faulty %s", (call) => {
  it.each([undefined, null, "whittling", { id: "dnd5e" }])("of %j is logged and left out", async (given) => {
    const { rig, gm, craft } = await joinWith((api) => api[call](given));
    gm.api[call](given as never);
    expect(rig.errors.map(String)).toEqual(Array(2).fill(expect.stringContaining(`given to ${call}`)));
    expect((await craft()).status).toBe("active");
  });
});

it("logs a second ruleset of one id, before and after the game is ready", async () => {
  const { ashenAge } = await import("../../src/rules/ashen-age");
  const { rig, gm } = await joinWith((api) => api.registerRuleset(ashenAge));
  gm.api.registerRuleset(ashenAge);
  expect(rig.errors.map(String)).toEqual(Array(2).fill(expect.stringContaining("already registered")));
});

it("quotes at init, and carries out a command that is sent then", async () => {
  let quoted, project;
  const { rig } = await joinWith((api) => {
    quoted = api.quote({ ruleset: "ashen-age", price: 300 });
    project = api.craft(WREN, itemUuid("Ferry Sword"), { buyMissing: true });
  });
  expect(quoted).toMatchObject({ materials: 150 });
  expect(await rig.clock.settle(project)).toMatchObject({ status: "active" });
});

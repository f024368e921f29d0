import { describe, expect, it } from "vitest";
import { flagOf } from "../../src/core/flags";
import { storedCard } from "../../src/model/records/card";
import { cardFace } from "../../src/queries/card/face";
import { BRAM, Rig, WREN, type Player } from "../rig";
import { screenOf, setRollMode } from "../rig/screen";
import { cardsOf, d6, itemsNamed, owedBy, parts, rule, start, undo, work } from "../rig/steps";

const ours = (seat: Player) => seat.globals.game.messages.filter(({ _source }) => !!flagOf(_source, "card"));

async function shoot(rig: Rig, player: Player): Promise<void> {
  await player.actions.attack(itemsNamed(player, WREN, "Clockwork Pistol")[0], { targets: [] });
  await rig.clock.pass(1000);
}

const answer = (player: Player, ruling?: "pass") =>
  player.do("answerPrompt", WREN, { prompt: owedBy(player, WREN)[0], ruling });

describe.each([13, 14] as const)("a prompt on v%i", (generation) => {
  it.each([
    ["public", [true, true, true]],
    ["gm", [true, true, false]],
    ["blind", [true, false, false]],
    ["self", [false, true, false]],
  ] as const)("turns into its result, with its dice, for those whom a %s roll is for", async (mode, visible) => {
    const rig = new Rig({ generation });
    const seats = await rig.seats("gm", "player1", "player2");
    const [gm, player] = seats;
    await shoot(rig, player);
    const [{ id }] = ours(gm);
    await setRollMode(player, mode);
    await answer(player);
    expect(ours(gm)).toMatchObject([{ id, rolls: [{ formula: "3d6" }] }]);
    expect(seats.map((seat) => ours(seat)[0].isContentVisible)).toEqual(visible);
  });
});

it("turns a prompt into its result with no GM online", async () => {
  const rig = new Rig();
  const player = await rig.join("player1");
  await shoot(rig, player);
  await answer(player);
  expect(cardsOf(player)).toEqual([expect.stringMatching(/\d+ (Passed|Failed)/)]);
});

it("asks again on the same card once its result is undone", async () => {
  const rig = new Rig();
  const [gm, player] = await rig.seats("gm", "player1");
  await shoot(rig, player);
  await answer(player);
  await undo(gm, WREN);
  expect(await (await screenOf(rig, player)).chat()).toMatch(/Undone.*answerPrompt/s);
  await answer(gm, "pass");
  expect(cardsOf(gm)).toEqual([
    "No trouble with Clockwork Pistol\nThe GM entered this result.\n",
    expect.stringContaining("undid a step"),
  ]);
});

it.each([
  ["fine", /class="mm-good"><i class="fa-solid fa-star"[^>]*><\/i> Fine/],
  ["poor", /class="mm-bad">Poor/],
])("marks a reward of %s quality as better or worse than usual", async (quality, mark) => {
  const rig = new Rig();
  const gm = await rig.join("gm");
  await rule(gm, WREN, await start(gm, WREN, "Ferry Sword", { given: { quality } }), "success");
  expect(await (await screenOf(rig, gm)).chat(1)).toMatch(mark);
});

it("reads well with the module off", async () => {
  const [gm] = await new Rig().seats("gm");
  await gm.do("buy", BRAM, { material: parts(), worth: 75 });
  await rule(gm, WREN, await start(gm, WREN, "Ferry Sword"), "success");
  expect(cardsOf(gm)).toEqual([
    expect.stringMatching(/^Bought materials: 75 gp of Parts \(ML 1\)\nBram Ironwood pays 75 gp.\n.*\nPaid 75 gp\n$/),
    "Started Ferry Sword\nWren Tallow pays 7 gp 5 sp.\nSet aside for the work: 7 gp 5 sp of Parts (ML 1).\n",
    expect.stringMatching(/^Made Ferry Sword\n.*Success\n.*gets Ferry Sword.*\n[^·\n]+ · 7 gp 5 sp · 1 roll\n$/s),
  ]);
});

it("folds away the notes of earlier checks once the work is done, and says what an undo took back and gave", async () => {
  const rig = new Rig();
  const [gm] = await rig.seats("gm");
  const project = await start(gm, WREN, "Ferry Sword");
  gm.scriptDice(...d6(6, 5, 4, 3, 3, 3));
  await work(gm, WREN, project, { checks: 100 });
  const face = cardFace(gm.liveEnv(), storedCard.read(flagOf(ours(gm).at(-1)!._source, "card")).value!);
  expect(face.lines).toEqual([]);
  expect(face.bookkeeping.map(gm.say)).toContain("A failed check costs its time, and nothing else.");

  await undo(gm, WREN);
  await undo(gm, WREN);
  expect(cardsOf(gm).at(-1)).toMatch(/\nUndone: Wren Tallow: Started Ferry Sword\.\s*Wren Tallow gets 7 gp 5 sp\.\s*$/);
});

it("lets nobody speak the card of days that pass, and folds away the time that was worked", async () => {
  const [gm] = await new Rig().seats("gm");
  await start(gm, WREN, "Ferry Sword");
  gm.scriptDice(...d6(3, 3, 3));
  await gm.do("passDays", null, { days: 7, actors: [BRAM, WREN] });
  const { _source } = ours(gm).at(-1)!;
  const face = cardFace(gm.liveEnv(), storedCard.read(flagOf(_source, "card")).value!);
  expect(_source.speaker).toMatchObject({ actor: null, alias: "Make & Mend" });
  expect(face.lines.map(gm.say)).toEqual([
    "Bram Ironwood: Nothing was planned.",
    "Wren Tallow: Ferry Sword: Finished. Wren Tallow gets Ferry Sword.",
  ]);
  expect(face.bookkeeping.map(gm.say)).toEqual([expect.stringMatching(/^Ferry Sword: Time worked: /)]);
});

it("asks the GM once about a step that was interrupted", async () => {
  const rig = new Rig();
  const [gm] = await rig.seats("gm");
  const project = await start(gm, WREN, "Ferry Sword");
  gm.globals.Hooks.once("preCreateItem", () => gm.disconnect());
  rule(gm, WREN, project, "success").catch(() => undefined);
  await rig.clock.settle(gm.link.closed);
  const heir = await rig.join("gm2");
  await rig.clock.pass(31_000);
  const shown = await (await screenOf(rig, heir)).chat();
  // Once as it is drawn, and once as it reads with the module off.
  expect(shown.match(/Did it arrive/g)).toHaveLength(2);
});

import { describe, expect, it } from "vitest";
import { Rig, WREN } from "../rig";
import { start, work } from "../rig/steps";

describe.each([13, 14] as const)("a card on v%i", (generation) => {
  it.each([
    ["public", { gm: true, player1: true, player2: true }],
    ["gm", { gm: true, player1: true, player2: false }],
    ["blind", { gm: true, player1: false, player2: false }],
    ["self", { gm: false, player1: true, player2: false }],
  ])("rolled by the GM's client in a player's %s mode is seen by the right users", async (mode, visible) => {
    const rig = new Rig({ generation });
    const seats = await rig.seats("gm", "player1", "player2");
    const player = seats[1];
    await player.globals.game.settings.set(
      "core",
      ...((generation === 14 ? ["messageMode", mode] : ["rollMode", `${mode}roll`]) as [string, string]),
    );
    await work(player, WREN, await start(player, WREN, "Clockwork Pistol"));
    const last = (seat: (typeof seats)[number]) => seat.globals.game.messages.contents.at(-1)!;
    expect(Object.fromEntries(seats.map((seat) => [seat.name, last(seat).isContentVisible]))).toEqual(visible);
    expect(last(player).rolls).toMatchObject([{ formula: "3d6" }]);
  });
});

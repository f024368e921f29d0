import { describe, expect, it } from "vitest";
import { text } from "../../src/core/text";
import { historyOf } from "../../src/ledger/steps";
import { idFor } from "../host";
import { tokenActor, tokenOf } from "../host/testing";
import { actorUuid, Rig, WREN, type Player } from "../rig";
import { asSeen, start, work } from "../rig/steps";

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

describe("the GM's answer", () => {
  const lastSeenBy = (seat: Player): string => {
    const message = seat.globals.game.messages.contents.at(-1)!;
    return message.isContentVisible ? message.content : "nothing";
  };

  it.each([
    ["gmroll", /Outcome/],
    ["blindroll", /^<p><strong>[^<]*approves[^<]*<\/strong><\/p>$/],
  ])("to a %s tells no more than the roll did", async (mode, toRoller) => {
    const [gm, player1, player2] = await new Rig().seats("gm", "player1", "player2");
    const id = await start(gm, WREN, "Robotic Arm");
    await player1.globals.game.settings.set("core", "rollMode", mode);
    await work(player1, WREN, id);
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    expect([lastSeenBy(player1), lastSeenBy(player2)]).toEqual([expect.stringMatching(toRoller), "nothing"]);
    expect(
      historyOf(gm.reader, WREN)
        .map(({ summary }) => gm.say(summary))
        .join(),
    ).not.toContain("Outcome");
  });

  it("reaches the player who asked, whatever the GM's own roll mode", async () => {
    const [gm, player1] = await new Rig().seats("gm", "player1");
    await gm.globals.game.settings.set("core", "rollMode", "selfroll");
    await gm.do("approve", WREN, asSeen(gm, WREN, await start(player1, WREN, "Copper Ingot")));
    expect(lastSeenBy(player1)).toContain("The GM approves");
  });
});

describe("a card's speaker, while the GM has a hidden token selected", () => {
  async function speakerOf(actor: (gm: Player) => string | null): Promise<unknown> {
    const rig = new Rig();
    const [gm, player] = await rig.seats("gm", "player1");
    const token = tokenOf(gm, "Rust Raider A");
    await token.update({ hidden: true });
    gm.actions.controlToken(token);
    await rig.clock.settle(gm.parts.whisperCard({ actor: actor(gm), title: text("ledger.alert"), lines: [] }, []));
    return player.globals.game.messages.contents.at(-1)?.speaker;
  }
  const nobody = { scene: null, token: null, actor: null, alias: "Make & Mend" };

  it.each([null, "Actor.deletedLongAgo00"])("is the module, for the actor %s", async (actor) => {
    expect(await speakerOf(() => actor)).toEqual(nobody);
  });

  it("is the actor that the card is about, and none of its tokens", async () => {
    const speaker = await speakerOf(() => actorUuid("Rust Raider"));
    expect(speaker).toEqual({ ...nobody, actor: idFor("Rust Raider"), alias: "Rust Raider" });
  });

  it("is the unlinked token that the card is about", async () => {
    expect(await speakerOf((gm) => tokenActor(gm, "Rust Raider B").uuid)).toEqual({
      scene: idFor("Rusted Wharf"),
      token: idFor("Rust Raider B"),
      actor: idFor("Rust Raider"),
      alias: "Rust Raider B",
    });
  });
});

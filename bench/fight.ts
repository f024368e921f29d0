import { idFor, type World } from "../test/host";
import { Rig, WREN } from "../test/rig";
import { configure, itemsNamed, owedBy, parts } from "../test/rig/steps";
import { atMost, withinBudget, type Row } from "./row";
import { trafficOf } from "./traffic";

const PING_MS = 100;
const TOKENS = 30;

async function writesForShot(reliability: "prompt" | "auto"): Promise<number> {
  const rig = new Rig();
  const [gm, player] = await rig.seats("gm", "player1");
  await configure(gm, "world", { reliability });
  gm.globals.CONFIG.Dice.randomUniform = () => 0.6;
  const { writes } = await trafficOf(gm.link, async () => {
    await player.actions.attack(itemsNamed(player, WREN, "Clockwork Pistol")[0]!, { targets: [] });
    await rig.clock.pass(100);
    if (reliability === "prompt") await player.do("answerPrompt", WREN, { prompt: owedBy(gm, WREN)[0]! });
  });
  if (!writes) throw new Error("The pistol was not checked.");
  return writes;
}

/** The demo world, with a crowd of unlinked copies of a hero in mail. */
function crowdedWorld(): World {
  const world = new Rig().server.dump();
  const tokens = Array.from({ length: TOKENS }, (_, number) => ({
    _id: idFor(`Guard ${number} x`),
    name: `Guard ${number}`,
    actorId: idFor("Bram Ironwood"),
    actorLink: false,
  }));
  return { ...world, scenes: world.scenes.map((scene) => ({ ...scene, tokens })), combats: [] };
}

/** In simulated milliseconds, from a player's click to its answer. */
async function clickTimes(): Promise<{ quiet: number; busy: number }> {
  const rig = new Rig({ world: crowdedWorld() });
  const [gm, player] = await rig.seats("gm", "player1");
  const guards = gm.globals.game.scenes.contents.flatMap(({ tokens }) => tokens.contents.map(({ actor }) => actor!));
  for (const { link } of [gm, player]) link.delay = () => rig.clock.sleep(PING_MS / 2);

  async function click(): Promise<number> {
    const began = rig.clock.now;
    await player.do("buy", WREN, { material: parts(), worth: 10 });
    return rig.clock.now - began;
  }

  const quiet = await click();
  await rig.clock.settle(
    Promise.all(guards.map((guard) => gm.actions.applyDamage([guard], { amount: 12, type: "slashing" }))),
  );
  // A blow gathers its targets for half a second.
  await rig.clock.pass(500);
  const busy = await click();
  await rig.clock.pass(30_000);
  if (guards.some(({ uuid }) => !owedBy(gm, uuid).length)) throw new Error("Some armour was not checked.");
  return { quiet, busy };
}

export async function fightRows(): Promise<Row[]> {
  const { quiet, busy } = await clickTimes();
  return [
    withinBudget("Writes for a shot's prompt and roll", await writesForShot("prompt"), 10),
    withinBudget("Writes for an automatic check that passes", await writesForShot("auto"), 2),
    atMost(`A click while ${TOKENS} armoured tokens take damage (ms), against a quiet world`, busy, quiet, 2),
  ];
}

import type { Link } from "../test/host";
import { Rig, STASH, WREN, type Player } from "../test/rig";
import { actorAt, countOf, itemsNamed, parts, work } from "../test/rig/steps";
import { LONGSWORD, REAL_LENGTH } from "./longsword";
import { withinBudget, type Row } from "./row";

interface Traffic {
  writes: number;
  bytes: number;
}

/** What the tab sends to the server's documents and settings while the action runs. */
export async function trafficOf(link: Link, action: () => Promise<unknown>): Promise<Traffic> {
  const traffic = { writes: 0, bytes: 0 };
  link.onWrite = (write) => {
    traffic.writes += 1;
    traffic.bytes += Buffer.byteLength(JSON.stringify(write));
  };
  await action();
  link.onWrite = undefined;
  return traffic;
}

/** Wren's player crafts a longsword with each call of `craft`, and sells it. */
export async function smithy(): Promise<{ gm: Player; craft(): Promise<Traffic> }> {
  const [gm, player] = await new Rig().seats("gm", "player1");
  const sword = await gm.globals.Item.create(LONGSWORD);
  if (!sword || JSON.stringify(sword._source).length < REAL_LENGTH) throw new Error("The sword is too small.");
  await actorAt(gm, WREN).update({ "system.currency.gp": 100_000 });
  // Every die shows 3: a plain success each time.
  gm.globals.CONFIG.Dice.randomUniform = () => 0.6;

  async function startAndWork(item: string): Promise<void> {
    const project = await player.do("start", WREN, { item, buyMissing: true });
    await work(player, WREN, String(project));
  }

  return {
    gm,
    async craft() {
      const traffic = await trafficOf(gm.link, () => startAndWork(sword.uuid));
      if (countOf(gm, WREN, "Longsword") !== 1) throw new Error("No sword was made.");
      await itemsNamed(gm, WREN, "Longsword")[0]?.delete();
      return traffic;
    },
  };
}

async function craftsFromStash(count: number): Promise<Traffic[]> {
  const { gm, craft } = await smithy();
  await gm.do("give", STASH, { material: parts(), worth: 7.5 * count });
  const crafts: Traffic[] = [];
  while (crafts.length < count) crafts.push(await craft());
  if (countOf(gm, STASH, "Parts")) throw new Error("The stash was not used.");
  return crafts;
}

async function savingOneBlueprint(among: number): Promise<Traffic> {
  const gm = await new Rig().join("gm");
  const names = Array.from({ length: among }, (_, number) => `Contraption ${number}`);
  const items = await gm.globals.Item.createDocuments(names.map((name) => ({ name, type: "loot" })));
  const rows = items.map(({ uuid, name }, number) => {
    const needs = items.slice(number + 1, number + 3).map((item) => ({ uuid: item.uuid, name: item.name }));
    const ingredients = needs.map((option) => ({ count: 2, any: [option] }));
    return { key: uuid, blueprint: { name, ingredients } };
  });
  await gm.do("importBlueprints", null, { rows });
  const saves: Traffic[] = [];
  for (const { key, blueprint } of rows.slice(0, 100)) {
    const edited = { key, blueprint: { ...blueprint, yield: 2 } };
    saves.push(await trafficOf(gm.link, () => gm.do("saveBlueprint", null, edited)));
  }
  return heaviest(saves);
}

function heaviest(all: Traffic[]): Traffic {
  return { writes: Math.max(...all.map(({ writes }) => writes)), bytes: Math.max(...all.map(({ bytes }) => bytes)) };
}

export async function trafficRows(): Promise<Row[]> {
  const { craft } = await smithy();
  const crafts: Traffic[] = [];
  while (crafts.length < 44) crafts.push(await craft());
  const plain = heaviest(crafts);
  const fromStash = heaviest(await craftsFromStash(44));
  const blueprint = await savingOneBlueprint(2_000);
  return [
    withinBudget("Writes for a plain craft, from start to item", plain.writes, 9),
    withinBudget("Bytes sent for it", plain.bytes, 25_000),
    withinBudget("Bytes sent for a craft from the stash", fromStash.bytes, 40_000),
    withinBudget("Bytes sent to save one of 2,000 blueprints", blueprint.bytes, 25_000),
  ];
}

import { afterEach, expect } from "vitest";
import { idFor, type Data, type HostItem, type Seat } from "../host";
import { effectData, worldItem } from "../host/testing";
import { itemUuid, Rig, type Player, type RigOptions } from ".";
import { actorAt, finish, start } from "./steps";

// Items as a running campaign has them: dropped, duplicated, enchanted and worn.

const rigs: Rig[] = [];
afterEach(() => expect(rigs.splice(0).flatMap(({ errors }) => errors)).toEqual([]));

export async function campaign(options?: RigOptions) {
  const rig = new Rig(options);
  rigs.push(rig);
  const [gm, player1, player2] = await rig.seats("gm", "player1", "player2");
  return { rig, gm, player1, player2 };
}

/** The same item in another seat. */
export const inSeat = (seat: Seat, item: { uuid: string }): HostItem =>
  seat.globals.fromUuidSync(item.uuid) as HostItem;

export async function drop(seat: Seat, item: HostItem | string, actor: string, options?: Data): Promise<HostItem> {
  const dropped = typeof item === "string" ? worldItem(seat, item) : item;
  return (await seat.actions.dropItem(dropped, actorAt(seat, actor), options))!;
}

export const entry = async (gm: Seat, data: Data): Promise<HostItem> =>
  (await gm.globals.Item.create({ ownership: { default: 2 }, ...data }))!;

export const needOf = (name: string, count = 1) => ({ count, any: [{ uuid: itemUuid(name), name }] });

export const saveBlueprint = (gm: Player, item: { uuid: string; name: string }, blueprint: object, more = {}) =>
  gm.do("saveBlueprint", null, { key: item.uuid, blueprint: { name: item.name, ...blueprint }, ...more });

export const setQuality = (gm: Player, item: HostItem, values: Data) =>
  gm.do("editCondition", item.parent!.uuid, { item: item.id, values: values as never });

/** Repairs one level, with the GM entering a success. */
export async function repair(gm: Player, item: HostItem): Promise<void> {
  const actor = item.parent!.uuid;
  await finish(gm, actor, await start(gm, actor, null, { item: item.uuid, task: "repair" }));
}

/** A dnd5e template for a weapon's enchantment, which adds `added` gp to the price if it says so. */
export function template(gm: Player, name: string, { added = 0, price = 0, seconds = 0 }): Promise<HostItem> {
  const generation = gm.globals.game.release.generation;
  const [activity, effect] = [idFor("Enchant"), idFor(`Effect ${name}`)];
  const changes: Parameters<typeof effectData>[1] = [
    ["name", "override", `{} ${name}`],
    ["system.properties", "add", "mgc"],
  ];
  if (added) changes.push(["system.price.value", "add", String(added)]);
  const timed = generation >= 14 ? { value: seconds, units: "seconds" } : { seconds };
  const fields = { _id: effect, name, type: "enchantment", disabled: true, ...(seconds && { duration: timed }) };
  return entry(gm, {
    name: `Weapon ${name}`,
    type: "weapon",
    system: {
      price: { value: price },
      activities: {
        [activity]: {
          _id: activity,
          type: "enchant",
          effects: [{ _id: effect }],
          restrictions: { allowMagical: true },
        },
      },
    },
    effects: [effectData(generation, changes, fields)],
  });
}

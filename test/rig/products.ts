import { idFor, type Data, type Generation, type HostItem } from "../host";
import { effectData } from "../host/testing";
import type { Player } from ".";
import { actorAt } from "./steps";

// Spells, templates, runes and kits of our own invention, in the shapes that the two systems store.

export const worldEntry = async (gm: Player, data: Data): Promise<HostItem> =>
  (await gm.globals.Item.create({ ownership: { default: 2 }, ...data }))!;

export const give = async (seat: Player, actor: string, data: Data): Promise<HostItem> =>
  (await actorAt(seat, actor).createEmbeddedDocuments("Item", [data]))[0]!;

const activity = (name: string, type: string, fields: Data = {}): Data => ({
  [idFor(name)]: { _id: idFor(name), type, name, ...fields },
});

export const spellData = (name: string, level: number): Data => ({
  name,
  type: "spell",
  system: {
    level,
    prepared: 1,
    method: "spell",
    identifier: name.toLowerCase().replace(" ", "-"),
    properties: ["vocal", "concentration"],
    range: { value: "60", units: "ft" },
    activities: {
      ...activity("Dodge", "save", { range: { override: false }, save: { dc: { calculation: "spellcasting" } } }),
      ...activity("Hurl", "attack", { damage: { parts: [{ number: 2, denomination: 6, types: ["cold"] }] } }),
    },
  },
});

export const blankScroll = (level: number, price: number): Data => ({
  name: `Spell Scroll, Level ${level}`,
  type: "consumable",
  system: { type: { value: "scroll" }, identifier: "spell-scroll", rarity: "uncommon", price: { value: price } },
});

/** "Tidal" is plain. "Storm" has an activity, an effect and an item as riders, and casts `spell` if there is one. */
export function templateData(generation: Generation, spark: string, spell?: string): Data {
  const enchantment = (name: string, rarity: string, price: number): Data =>
    effectData(
      generation,
      [
        ["name", "override", `${name} {}`],
        ["system.properties", "add", "mgc"],
        ["system.rarity", "override", rarity],
        ["system.price.value", "add", String(price)],
      ],
      { _id: idFor(name), name, type: "enchantment", disabled: true },
    );
  const riders = { activity: [idFor("Thunder")], effect: [idFor("Grounded")], item: [spark] };
  return {
    name: "Weapon of the Sea",
    type: "weapon",
    system: {
      activities: {
        ...activity("Enchant", "enchant", { effects: [{ _id: idFor("Tidal") }, { _id: idFor("Storm"), riders }] }),
        ...(spell ? activity("Thunder", "cast", { spell: { uuid: spell } }) : activity("Thunder", "utility")),
      },
    },
    effects: [
      enchantment("Tidal", "uncommon", 40),
      enchantment("Storm", "uncommon", 60),
      effectData(generation, [], { _id: idFor("Grounded"), name: "Grounded", transfer: true }),
    ],
  };
}

export async function tidalTemplate(gm: Player, spell?: HostItem): Promise<HostItem> {
  const spark = await worldEntry(gm, { name: "Spark", type: "weapon", system: { type: { value: "natural" } } });
  return worldEntry(gm, templateData(gm.globals.game.release.generation, spark.uuid, spell?.uuid));
}

export const runeData = (name: string, level: number, gp: number, usage = "etched-onto-a-weapon"): Data => ({
  name,
  type: "equipment",
  system: {
    level: { value: level },
    price: { value: { gp } },
    usage: { value: usage },
    traits: { value: ["magical"] },
  },
});

export const runedSword = (runes: Data = {}): Data => ({
  name: "Longsword",
  type: "weapon",
  system: { baseItem: "longsword", price: { value: { gp: 1 } }, runes },
});

export const dentedShield = (value: number): Data => ({
  name: "Oak Shield",
  type: "shield",
  system: { price: { value: { gp: 1 } }, hardness: 3, hp: { value, max: 12 } },
});

/** A pack with two ropes in it, and three daggers beside it. */
export function kitData(): Data {
  const part = (name: string, quantity: number, items: Data = {}) => ({ uuid: `Item.${idFor(name)}`, quantity, items });
  const items = { a: part("Delver's Pack", 1, { b: part("Tarred Rope", 2) }), c: part("Balanced Dagger", 3) };
  return { name: "Wharf Kit", type: "kit", system: { price: { value: { gp: 9 } }, items } };
}

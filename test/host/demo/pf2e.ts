import { idFor, mapValues, numberAt, type Data } from "../common/data";
import { coinsOf, coinSource } from "../systems/pf2e/data";
import type { Translation, Ware } from "./catalogue";

function weapon(group: string, die: string, damageType: string, extra: Data = {}): Data {
  const runes = { potency: 0, striking: 0, property: [] };
  return { category: "martial", group, damage: { dice: 1, die, damageType }, range: null, runes, ...extra };
}

const KINDS: Record<Ware["kind"], [type: string, system: Data]> = {
  gun: ["weapon", weapon("firearm", "d8", "piercing", { range: 30, reload: { value: "1" } })],
  bow: ["weapon", weapon("bow", "d6", "piercing", { range: 60, selectedAmmoId: idFor("Reed Arrows") })],
  sword: ["weapon", weapon("sword", "d8", "slashing")],
  dagger: ["weapon", weapon("knife", "d4", "piercing")],
  armour: ["armor", { category: "medium", group: "chain", acBonus: 4, dexCap: 1 }],
  shield: ["shield", { acBonus: 2, hardness: 3, hp: { value: 12, max: 12 } }],
  arrows: ["ammo", { baseItem: "arrows" }],
  potion: ["consumable", { category: "potion", uses: { value: 1, max: 1, autoDestroy: true } }],
  tool: ["equipment", {}],
  pack: ["backpack", {}],
  goods: ["treasure", { category: "material" }],
  gear: ["equipment", {}],
};

const TRAITS: Partial<Record<Ware["kind"], string[]>> = {
  dagger: ["agile", "finesse", "thrown-10"],
  potion: ["consumable", "healing", "potion"],
  arrows: ["consumable"],
};

const LEVELS = { common: 1, uncommon: 5, rare: 9 };

function equippedAs(type: string): Data {
  if (type === "armor") return { carryType: "worn", inSlot: true };
  return type === "weapon" || type === "shield" ? { carryType: "held", handsHeld: 1 } : { carryType: "worn" };
}

export const pf2e: Translation = {
  item(ware, carried) {
    const [type, system] = KINDS[ware.kind];
    const value = ware.price < 1 ? { cp: Math.round(ware.price * 100) } : { gp: ware.price };
    const traits = [...(TRAITS[ware.kind] ?? []), ...(ware.rarity ? ["magical"] : [])];
    return {
      type,
      system: {
        ...system,
        ...(carried && { equipped: equippedAs(type) }),
        ...(ware.disguise && { identification: { status: "unidentified", unidentified: { name: ware.disguise } } }),
        description: { value: `<p>${ware.text}</p>` },
        price: { value: ware.price ? value : {}, per: ware.quantity ?? 1 },
        bulk: { value: Math.round(ware.weight / 10) || 0.1 },
        level: { value: ware.rarity ? LEVELS[ware.rarity] : 0 },
        traits: { value: traits, rarity: ware.rarity ?? "common" },
        containerId: ware.inside ? idFor(ware.inside) : null,
      },
    };
  },
  actor({ role, coins, hp, abilities, craft }, heroes) {
    const items = Object.entries(coins).flatMap(([coin, count]) => (count ? [coinSource(coin, count)] : []));
    const members = heroes.map((id) => ({ uuid: `Actor.${id}` }));
    if (role === "party") return { type: "party", items, system: { details: { members } } };
    const system = {
      abilities: mapValues(abilities, (mod) => ({ mod })),
      attributes: { hp: { value: hp, max: hp }, resistances: role === "foe" ? [{ type: "piercing", value: 3 }] : [] },
      details: { level: { value: 3 } },
      skills: craft ? { crafting: { rank: 1 } } : {},
    };
    return { type: role === "foe" ? "npc" : "character", items, system };
  },
  settings: {},
};

/** The same people, with what their coins are worth on a credstick. */
export const sf2e: Translation = {
  ...pf2e,
  actor(person, heroes) {
    const copper = numberAt(
      coinsOf((coin) => numberAt(person.coins, coin)),
      "copperValue",
    );
    const system = { category: "credstick", slug: "credstick", price: { value: { sp: Math.floor(copper / 10) } } };
    return { ...pf2e.actor(person, heroes), items: [{ name: "Credstick", type: "treasure", system }] };
  },
};

import { idFor, mapValues, type Data } from "../common/data";
import type { Translation, Ware } from "./catalogue";

const activity = (type: string, fields: Data) => ({ [idFor(type)]: { _id: idFor(type), type, ...fields } });

function weapon(type: string, denomination: number, damageType: string, properties: string[], extra: Data = {}): Data {
  const attack = { type: { value: type.endsWith("R") ? "ranged" : "melee", classification: "weapon" } };
  return {
    type: { value: type },
    damage: { base: { number: 1, denomination, bonus: "", types: [damageType] } },
    armor: { value: 10 },
    activities: activity("attack", { attack, damage: { includeBase: true, parts: [] } }),
    properties,
    ...extra,
  };
}

const POTION = {
  type: { value: "potion" },
  uses: { max: "1", spent: 0, autoDestroy: true },
  activities: activity("heal", {
    consumption: { targets: [{ type: "itemUses", value: "1", target: "" }] },
    healing: { number: 2, denomination: 4, bonus: "2", types: ["healing"] },
    effects: [{ _id: idFor("Warmed") }],
  }),
};

const KINDS: Record<Ware["kind"], [type: string, system: Data]> = {
  gun: ["weapon", weapon("martialR", 10, "piercing", ["fir", "lod"], { range: { value: 30, long: 90, units: "ft" } })],
  bow: ["weapon", weapon("simpleR", 6, "piercing", ["amm", "two"], { ammunition: { type: "arrow" } })],
  sword: ["weapon", weapon("martialM", 8, "slashing", [])],
  dagger: ["weapon", weapon("simpleM", 4, "piercing", ["fin", "lgt", "thr"])],
  armour: ["equipment", { type: { value: "heavy", baseItem: "chainmail" }, armor: { value: 16, dex: 0 } }],
  shield: ["equipment", { type: { value: "shield", baseItem: "shield" }, armor: { value: 2 } }],
  arrows: ["consumable", { type: { value: "ammo", subtype: "arrow" } }],
  potion: ["consumable", POTION],
  tool: ["tool", { type: { value: "art", baseItem: "tinker" }, activities: activity("check", {}) }],
  pack: ["container", {}],
  goods: ["loot", { type: { value: "trade" } }],
  gear: ["equipment", { type: { value: "trinket" } }],
};

const WARMED = { _id: idFor("Warmed"), name: "Warmed", transfer: false, changes: [], duration: { seconds: 3600 } };

function priceOf({ price, quantity = 1 }: Ware): Data {
  const each = price / quantity;
  return each > 0 && each < 1
    ? { value: Math.round(each * 100), denomination: "cp" }
    : { value: each, denomination: "gp" };
}

export const dnd5e: Translation = {
  item(ware, carried) {
    const [type, system] = KINDS[ware.kind];
    return {
      type,
      effects: ware.kind === "potion" ? [WARMED] : [],
      system: {
        ...system,
        ...(ware.rarity && { rarity: ware.rarity, properties: ["mgc"] }),
        ...(ware.disguise && { identified: false, unidentified: { name: ware.disguise, description: "" } }),
        description: { value: `<p>${ware.text}</p>` },
        price: priceOf(ware),
        weight: { value: ware.weight, units: "lb" },
        container: ware.inside ? idFor(ware.inside) : null,
        equipped: carried,
      },
    };
  },
  actor({ role, coins, hp, abilities, craft }, heroes) {
    if (role === "party")
      return { type: "group", system: { currency: coins, members: heroes.map((actor) => ({ actor })) } };
    const system = {
      currency: coins,
      abilities: mapValues(abilities, (modifier) => ({ value: 10 + 2 * modifier })),
      attributes: { hp: { value: hp, max: hp } },
      tools: craft ? { [craft]: { value: 1, ability: "int", bonuses: { check: "" } } } : {},
      traits: { dr: { value: role === "foe" ? ["piercing"] : [] } },
    };
    if (role === "foe") return { type: "npc", system: { ...system, details: { cr: 1 } } };
    return { type: "character", system, items: [{ name: "Wayfarer", type: "class", system: { levels: 3 } }] };
  },
  settings: { "dnd5e.primaryParty": { actor: idFor("The Lantern Company") } },
};

import type { Translation, Ware } from "./catalogue";

const attribute = (label: string, value: string | number, dtype = typeof value === "number" ? "Number" : "String") => ({
  label,
  value,
  dtype,
});

const DAMAGE: Partial<Record<Ware["kind"], string>> = { gun: "2d6", bow: "1d6", sword: "1d8", dagger: "1d4" };

const CATEGORIES: Partial<Record<Ware["kind"], string>> = {
  gun: "ranged",
  bow: "ranged",
  sword: "melee",
  dagger: "thrown",
  armour: "armour",
  shield: "armour",
};

export const worldbuilding: Translation = {
  item({ kind, price, quantity = 1, weight, text, rarity }) {
    const damage = DAMAGE[kind];
    const attributes = {
      ...(price && { price: attribute("Price", `${Math.ceil(price / quantity).toLocaleString("en")} omns`) }),
      ...(rarity && { rarity: attribute("Rarity", rarity) }),
      ...(damage && { damage: attribute("Damage", damage, "Formula") }),
      category: attribute("Category", CATEGORIES[kind] ?? "other"),
    };
    return { type: "item", system: { description: `<p>${text}</p>`, weight, attributes } };
  },
  actor({ coins, hp, abilities, craft }) {
    const skills = { crafting: attribute("Crafting", abilities.int + (craft ? 2 : 0)) };
    const system = {
      health: { value: hp, max: hp },
      attributes: { omns: attribute("Omns", coins.gp), skills },
      groups: { skills: { key: "skills", label: "Skills", dtype: "Number" } },
    };
    return { type: "character", system };
  },
  settings: {},
};

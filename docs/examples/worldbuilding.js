// A whole game system adapter, as another module's script. It is for a Simple World-Building game whose characters have
// the attributes `omns` (their money) and `skills`, and whose items have a `price`.

const PRICE = "system.attributes.price";
const PURSE = "system.attributes.omns.value";

const priced = (_item, price) => ({ [PRICE]: { label: "Price", value: price, dtype: "Number" } });

function talent(actor, name) {
  const skill = actor.source.system.attributes.skills?.[name.toLowerCase()];
  return skill && { name: skill.label, modifier: Number(skill.value), lines: [] };
}

const adapter = {
  id: "worldbuilding",
  checksAllGear: false,

  // Money
  currency: () => ({ coins: [{ id: "omn", label: "omns", singular: "omn", worth: 1 }], main: "omn" }),
  purse: ({ uuid, source }) => [{ uuid, path: PURSE, coin: "omn", count: source.system.attributes.omns?.value ?? 0 }],

  // Reading items
  quantityPath: () => "system.quantity",
  indexFields: () => ["system.quantity", PRICE],
  description: ({ source }) => source.system.description,
  stacks: () => true,
  facts: ({ source: { name, system } }) => ({
    name,
    price: Number.parseFloat(system.attributes?.price?.value) || null,
    quantity: system.quantity ?? 1,
    rarity: "common",
    category: "gear",
    consumable: false,
    magic: false,
    tradeGood: false,
    money: false,
    tags: [],
  }),
  gear: () => ({ kind: "other", pv: null, magazine: false, maxDamage: null, expendable: false, equipped: true }),

  // An adapter never writes. It names the fields, and the module writes them in a step that can be undone.
  priced,
  weighed: (_item, pounds) => ({ "system.weight": pounds }),
  fresh: () => ({}),
  disabled: () => ({}),
  newItem: ({ name, img, price, weight }) => ({
    name,
    img,
    type: "item",
    system: { quantity: 1, weight, attributes: { price: priced(null, price)[PRICE] } },
  }),

  // Skills
  talent,
  talentFor: (actor) => talent(actor, "crafting") ?? { name: "Crafting", modifier: 0, lines: [] },
};

Hooks.once("make-and-mend.init", (api) => api.registerSystem(adapter));

import type { Data } from "../test/host";

/** The JSON of the Longsword in dnd5e 5.3's compendium is this long. */
export const REAL_LENGTH = 2_486;

const NO_SCALING = { mode: "", number: null, formula: "" };
const NO_FORMULA = { enabled: false, formula: "" };

function damage(number: number | null, denomination: number, types: string[]): Data {
  return { number, denomination, bonus: "", types, custom: NO_FORMULA, scaling: NO_SCALING };
}

const ATTACK = {
  _id: "swingTheSword000",
  type: "attack",
  sort: 0,
  activation: { type: "action", value: 1, condition: "", override: false },
  attack: {
    ability: "",
    bonus: "",
    flat: false,
    critical: { threshold: null },
    type: { value: "melee", classification: "weapon" },
  },
  consumption: { targets: [], spellSlot: true, scaling: { allowed: false, max: "" } },
  damage: { includeBase: true, parts: [], critical: { bonus: "" } },
  description: { chatFlavor: "" },
  duration: { value: "", units: "", special: "", concentration: false, override: false },
  effects: [],
  range: { value: "5", units: "ft", special: "", override: false },
  target: {
    prompt: true,
    override: false,
    affects: { count: "", type: "", choice: false, special: "" },
    template: { count: "", type: "", size: "", width: "", height: "", units: "", contiguous: false },
  },
  uses: { spent: 0, recovery: [] },
};

const DESCRIPTION = `<p>A yard of tempered steel with a plain cross, a grip wrapped in eel skin and a pommel like a
walnut. Ferrymen carry it in one hand beside a lantern; marsh wardens swing it with both, when the reeds allow. Keep
it oiled, for the damp gets into everything here, and never lend it to a cook or a juggler, however politely they ask.</p>`;

/** An invented sword with every field that dnd5e stores for a weapon. */
export const LONGSWORD: Data = {
  name: "Longsword",
  type: "weapon",
  img: "icons/weapons/swords/sword-guard-steel-green.webp",
  ownership: { default: 2 },
  system: {
    identifier: "longsword",
    description: { value: DESCRIPTION, chat: "" },
    unidentified: { description: "" },
    source: { book: "", page: "", custom: "", license: "", rules: "2014" },
    type: { value: "martialM", baseItem: "longsword" },
    price: { value: 15, denomination: "gp" },
    weight: { value: 3, units: "lb" },
    damage: { base: damage(1, 8, ["slashing"]), versatile: damage(null, 0, []) },
    range: { value: null, long: null, reach: null, units: "ft" },
    hp: { value: 0, max: 0, dt: null, conditions: "" },
    uses: { spent: 0, max: "", recovery: [] },
    armor: { value: 10 },
    properties: ["ver"],
    activities: { [ATTACK._id]: ATTACK },
    ammunition: {},
    attuned: false,
    attunement: "",
    cover: null,
    crewed: false,
    magicalBonus: null,
    mastery: "",
    proficient: null,
    rarity: "",
  },
};

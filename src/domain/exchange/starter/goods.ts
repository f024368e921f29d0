// The herbs, ores and monster parts of the starter content. Their words are under `starter.item`.
// Prices are in gold pieces of D&D. Every picture is one of Foundry's own.

type Goods = Record<string, [figure: number, img: string]>;

/** With their prices. */
export const HERBS = {
  mendleaf: [5, "consumables/plants/herb-marjoram-basil-oregano-leaf-bunch-green"],
  bitterclover: [2, "commodities/flowers/clover"],
  emberberry: [5, "consumables/fruit/berries-hanging-red"],
  gripvine: [2, "magic/nature/vines-thorned-glow-green"],
  palecap: [10, "consumables/mushrooms/mushroom-spotted-red"],
  elderbark: [50, "magic/nature/tree-roots-glow-yellow"],
  cloudfern: [10, "consumables/plants/fern-lady-green"],
  frostbloom: [50, "magic/nature/leaf-glow-maple-teal"],
  boglily: [5, "commodities/flowers/lotus-pink"],
  nightthorn: [10, "magic/nature/vines-thorned-curled-glow-teal-purple"],
  wisproot: [50, "magic/nature/root-vine-spiral-thorns-teal"],
  sunthistle: [5, "magic/nature/leaf-glow-triple-orange"],
  dunefruit: [10, "consumables/fruit/lingonberry-cluster-red"],
  miragepetal: [50, "magic/nature/lotus-glow-pink"],
  gillweed: [10, "magic/nature/plant-undersea-glow-green"],
  saltwort: [2, "magic/nature/leaf-drip-light-green"],
  glowmoss: [10, "consumables/plants/leaf-veins-glowing-green"],
  dreamcap: [50, "equipment/neck/necklace-simple-mushroom-red"],
} satisfies Goods;

export const ORES = {
  ironore: [2, "commodities/stone/ore-pile-red"],
  silverore: [10, "commodities/stone/ore-pile-white"],
  skyiron: [50, "commodities/stone/ore-chunk-grey"],
  brimstone: [5, "commodities/materials/bowl-powder-gold"],
  vitriol: [2, "commodities/stone/ore-pile-green"],
  seapearl: [50, "commodities/gems/pearl-rough-white"],
  amber: [10, "commodities/gems/gem-amber-insect-orange"],
  geode: [50, "commodities/stone/geode-raw-brown"],
} satisfies Goods;

/** With how hard each is to harvest, as a place in `TIERS`. */
export const PARTS = {
  hide: [0, "commodities/leather/leather-buckle-steel-tan"],
  bone: [0, "commodities/bones/skull-tusked-grey"],
  fur: [0, "commodities/materials/hair-tuft-white"],
  dust: [0, "commodities/materials/bowl-powder-blue"],
  slime: [0, "commodities/materials/slime-white"],
  blood: [1, "consumables/potions/bottle-round-corked-red"],
  feather: [1, "commodities/materials/feather-white"],
  scale: [1, "commodities/biological/shell-tan"],
  sap: [1, "commodities/materials/liquid-orange"],
  gear: [1, "commodities/tech/cog-bronze"],
  fang: [2, "commodities/bones/tooth-spiked-brown"],
  horn: [2, "commodities/bones/horn-curved-worn-brown"],
  eye: [2, "commodities/biological/eye-red-pink"],
  ichor: [2, "commodities/materials/liquid-purple"],
  heart: [3, "magic/life/heart-glowing-red"],
  gland: [3, "commodities/biological/stinger-insect-brown"],
  core: [3, "commodities/gems/pearl-fire-swirl"],
  essence: [3, "commodities/materials/glass-orb-blue"],
} satisfies Goods;

export const TIERS = [
  { price: 0.5, dc: 5 },
  { price: 1, dc: 10 },
  { price: 2, dc: 15 },
  { price: 5, dc: 20 },
];

/** `from` is the lowest challenge rating or level that gives the grade. `times` multiplies a part's price. */
export const GRADES = [
  { id: "common", from: -10, times: 1 },
  { id: "fine", from: 5, times: 10 },
  { id: "superb", from: 13, times: 50 },
];

export type Part = keyof typeof PARTS;
export type Forage = keyof typeof HERBS | keyof typeof ORES;

/** By a creature's type in dnd5e or its trait in pf2e. */
export const CREATURES: Record<string, { kinds?: string[]; skill: string; parts: Part[] }> = {
  aberration: { skill: "lore", parts: ["slime", "blood", "eye", "gland"] },
  beast: { kinds: ["animal"], skill: "wild", parts: ["hide", "fur", "blood", "fang", "heart"] },
  celestial: { kinds: ["monitor"], skill: "faith", parts: ["dust", "feather", "horn", "essence"] },
  construct: { skill: "lore", parts: ["dust", "gear", "eye", "core"] },
  dragon: { skill: "wild", parts: ["bone", "scale", "blood", "fang", "heart"] },
  elemental: { kinds: ["astral", "time"], skill: "lore", parts: ["dust", "scale", "ichor", "core"] },
  fey: { kinds: ["dream"], skill: "wild", parts: ["fur", "feather", "horn", "essence"] },
  fiend: { skill: "faith", parts: ["hide", "blood", "horn", "ichor", "essence"] },
  giant: { skill: "wild", parts: ["bone", "blood", "fang", "heart"] },
  monstrosity: { skill: "wild", parts: ["hide", "blood", "fang", "gland"] },
  ooze: { skill: "wild", parts: ["slime", "ichor", "core"] },
  plant: { kinds: ["fungus"], skill: "wild", parts: ["slime", "sap", "ichor", "gland"] },
  undead: { kinds: ["spirit", "shade", "ethereal"], skill: "faith", parts: ["bone", "dust", "ichor", "essence"] },
};

/** The first of each that the game system knows is rolled. */
export const SKILLS: Record<string, string[]> = {
  wild: ["sur", "Survival", "Nature"],
  lore: ["arc", "Arcana"],
  faith: ["rel", "Religion"],
};

/** The first is added to the place where the party is. Each of the others is a place. */
export const TERRAINS: Record<string, Forage[]> = {
  fields: ["mendleaf", "bitterclover", "emberberry"],
  forest: ["mendleaf", "gripvine", "palecap", "amber", "elderbark"],
  mountains: ["ironore", "cloudfern", "silverore", "frostbloom", "skyiron"],
  swamp: ["vitriol", "boglily", "nightthorn", "wisproot"],
  desert: ["brimstone", "sunthistle", "dunefruit", "miragepetal"],
  coast: ["saltwort", "gripvine", "gillweed", "seapearl"],
  caves: ["ironore", "brimstone", "glowmoss", "dreamcap", "geode"],
};

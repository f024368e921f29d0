/** In the order of the columns below. `gold` is what a gold piece of D&D comes to, and `materialsShare` the part of a price that crafting costs. */
export const SCALES: Record<string, { gold: number; materialsShare: number }> = {
  dnd5e: { gold: 1, materialsShare: 0.5 },
  pf2e: { gold: 0.1, materialsShare: 1 },
};

/**
 * A product's identifier in dnd5e, its like in pf2e, and what goes into either. A part is followed by its grade, from
 * 1 to 3. The counts follow from the product's price.
 */
export const RECIPES: [dnd5e: string, pf2e: string, ingredients: string][] = [
  ["potion-of-healing", "elixir-of-life-minor", "mendleaf blood1"],
  ["antitoxin", "antidote-lesser", "bitterclover gland1 scale1"],
  ["alchemists-fire", "alchemists-fire-lesser", "emberberry brimstone sap1"],
  ["acid", "acid-flask-lesser", "vitriol ichor1 slime1"],
  ["holy-water", "ghost-charge-lesser", "essence1 dust1 saltwort"],
  ["poison-basic", "giant-centipede-venom", "palecap gland1 fang1"],
  ["potion-of-climbing", "gecko-potion", "gripvine fur1 feather1"],
  ["healers-kit", "antiplague-lesser", "saltwort bone1"],
  ["hunting-trap", "glue-bomb-lesser", "gear1 hide1"],
  ["lantern-bullseye", "bottled-lightning-lesser", "core1"],
  ["studded-leather-armor", "juggernaut-mutagen-lesser", "hide1 horn1 ironore heart1"],
  ["bead-of-nourishment", "ration-tonic", "dunefruit sunthistle eye1"],
  ["greater-potion-of-healing", "healing-potion-lesser", "mendleaf blood2 heart2"],
  ["potion-of-animal-friendship", "bestial-mutagen-moderate", "boglily fur2 fang2"],
  ["potion-of-water-breathing", "potion-of-water-breathing", "gillweed scale2 slime2"],
  ["potion-of-resistance", "potion-of-fire-resistance-lesser", "sunthistle scale2 core2"],
  ["potion-of-growth", "stone-fist-elixir", "sap2 bone2 dunefruit"],
  ["hill-potion-of-giant-strength", "juggernaut-mutagen-moderate", "heart2 bone2 ironore"],
  ["oil-of-slipperiness", "oil-of-weightlessness", "slime2 cloudfern feather2"],
  ["philter-of-love", "silvertongue-mutagen-moderate", "boglily essence2 amber"],
  ["serpent-venom", "spider-venom", "gland2 fang2 nightthorn"],
  ["truth-serum", "cognitive-mutagen-moderate", "nightthorn ichor2 eye2"],
  ["oil-of-taggit", "graveroot", "nightthorn palecap sap2"],
  ["essence-of-ether", "mistform-elixir-lesser", "wisproot dust2 cloudfern"],
  ["goggles-of-night", "darkvision-elixir-moderate", "glowmoss eye2 hide2 silverore"],
  ["boots-of-the-winterlands", "witchwarg-elixir-lesser", "frostbloom fur2 hide2"],
  ["gem-of-brightness", "bottled-lightning-moderate", "gear2 horn2 glowmoss"],
  ["superior-potion-of-healing", "elixir-of-life-moderate", "elderbark blood3 heart3"],
  ["elixir-of-health", "antidote-greater", "seapearl horn3 sap3"],
  ["potion-of-heroism", "bravos-brew-moderate", "heart3 fang3 fur3"],
  ["potion-of-invisibility", "mistform-elixir-greater", "miragepetal wisproot slime3"],
  ["potion-of-gaseous-form", "potion-of-flying-standard", "feather3 essence3 dust3"],
  ["potion-of-mind-reading", "comprehension-elixir-greater", "dreamcap eye3 ichor3"],
  ["potion-of-clairvoyance", "eagle-eye-elixir-greater", "eye3 geode feather3"],
  ["potion-of-invulnerability", "potion-of-cold-resistance-moderate", "scale3 skyiron hide3"],
  ["frost-potion-of-giant-strength", "frost-vial-greater", "frostbloom bone3 core3"],
  ["potion-of-diminution", "shrinking-potion-greater", "miragepetal dust3 sap3"],
  ["wyvern-poison", "wyvern-poison", "gland3 fang3 ichor3"],
  ["bead-of-force", "blasting-stone-greater", "geode gear3 core3"],
  ["oil-of-etherealness", "potion-of-quickness", "essence3 gear3 wisproot"],
];

/** For a game whose own items are not among those. Their words are under `starter.item`. */
export const OWN_PRODUCTS: Record<string, [price: number, img: string, ingredients: string]> = {
  salve: [50, "consumables/potions/bottle-bulb-corked-glowing-red", "mendleaf blood1"],
  antidote: [50, "consumables/potions/bottle-round-corked-green", "bitterclover gland1"],
  firepot: [50, "consumables/potions/bottle-conical-corked-yellow", "emberberry brimstone"],
  bladevenom: [100, "consumables/potions/vial-cork-green", "palecap fang1"],
  glowlamp: [60, "consumables/potions/bottle-conical-bubbling-blue", "glowmoss ironore bone1"],
  sleepdraught: [100, "consumables/potions/bottle-bulb-corked-purple", "nightthorn boglily"],
};

import type { Values } from "../../core/json";
import type { ActorData, ItemData } from "../../model/ports/world";
import { asString, folded, stored } from "../common/read";
import { toolOfKind, type Likeness } from "./tools";

const ARCANE_FOCUS = "crystal orb rod staff wand arcane-focus-varies";
const DRUIDIC_FOCUS = "sprig-of-mistletoe wooden-staff yew-wand totem druidic-focus-varies";
export const HOLY_SYMBOL = "amulet emblem reliquary holy-symbol-varies";
const WOODEN_WEAPONS = "club greatclub quarterstaff";

/** What each tool's description lists, by the identifiers and base items of both editions. */
const LISTS: Record<string, string> = {
  alchemist: "acid acid-vial alchemists-fire component-pouch oil oil-flask paper perfume",
  brewer: "antitoxin",
  calligrapher: "ink ink-bottle",
  carpenter: `${WOODEN_WEAPONS} barrel chest ladder ladder-10-foot pole portable-ram ram-portable torch`,
  cartographer: "map",
  cobbler: "climbers-kit",
  cook: "rations",
  disg: "costume costume-clothes",
  glassblower: "bottle-glass glass-bottle magnifying-glass spyglass vial",
  herb: "antitoxin candle healers-kit potion-of-healing",
  jeweler: `${ARCANE_FOCUS} ${HOLY_SYMBOL}`,
  leatherworker: `sling whip hide leather studded backpack case-crossbow-bolt crossbow-bolt-case case-map-or-scroll
    map-or-scroll-case map-case scroll-case parchment pouch quiver waterskin`,
  mason: "block-and-tackle",
  painter: `${DRUIDIC_FOCUS} ${HOLY_SYMBOL}`,
  pois: "poison-basic basic-poison",
  potter: "jug lamp",
  smith: `ball-bearings bucket caltrops chain chain-10-feet crowbar bullets-firearm grappling-hook iron-pot pot-iron
    spikes-iron iron-spike bullets-sling sling-bullet`,
  tinker: `musket pistol bell bullseye-lantern lantern-bullseye flask hooded-lantern lantern-hooded hunting-trap lock
    manacles mirror steel-mirror shovel signal-whistle tinderbox`,
  weaver: `padded basket bedroll blanket clothes-fine fine-clothes clothes-travelers travelers-clothes net robe robes
    rope hempen-rope-50-ft silk-rope-50-ft sack string string-10-ft tent two-person-tent`,
  woodcarver: `${WOODEN_WEAPONS} ${ARCANE_FOCUS} ${DRUIDIC_FOCUS} arrows arrow bolts crossbow-bolt ink-pen needles
    blowgun-needle`,
};

const LISTED = Object.entries(LISTS).map(([tool, list]) => ({ tool, names: new Set(list.split(/\s+/)) }));

/** Smith's and Woodcarver's Tools also list whole groups, but for what another tool lists by name. */
function toolOfGroup({ type, subtype, baseItem }: Likeness): string | undefined {
  if (!baseItem) return undefined;
  if (type === "weapon") return subtype.endsWith("R") ? "woodcarver" : "smith";
  return /^(medium|heavy)$/.test(subtype) ? "smith" : undefined;
}

/** A tool of the world's own may list more, after "Craft:" in its description. */
export function carriedToolsListing(actor: ActorData, item: ItemData): string[] {
  const name = folded(item.source.name);
  const lists = (tool: ItemData): boolean => {
    const [, list = ""] = /Craft:(.*?)(?:<\/p>|$)/s.exec(asString(stored(tool, "description.value"))) ?? [];
    const labels = [...list.matchAll(/\{([^{}]*)\}/g)].map(([, label = ""]) => label);
    return [...labels, ...list.replace(/<[^<>]*>/g, "").split(",")].some((entry) => folded(entry) === name);
  };
  const tools = actor.items.filter((tool) => tool.source.type === "tool" && lists(tool));
  return tools.map((tool) => asString(stored(tool, "type.baseItem"))).filter(Boolean);
}

/** The tools that list a mundane item, else the one in the GM's table of kinds. */
export function mundaneTools(likeness: Likeness, config: Values, alsoListing: string[] = []): string[] {
  const { identifier, baseItem } = likeness;
  const byName = LISTED.filter(({ names }) => names.has(identifier) || names.has(baseItem)).map(({ tool }) => tool);
  const byBook = byName.length ? byName : [toolOfGroup(likeness) ?? []].flat();
  const listed = [...new Set([...byBook, ...alsoListing])];
  return listed.length ? listed : [toolOfKind(likeness, config).tool];
}

/** A magic item's tool goes by its category, or by the mundane item that it is built on. */
export function magicTools(likeness: Likeness, base: Likeness | undefined, config: Values): string[] {
  const { type, subtype, identifier } = likeness;
  if (subtype === "ring") return ["jeweler"];
  if (subtype === "potion") return ["alchemist", "herb"];
  if (subtype === "scroll") return ["calligrapher"];
  if (/^(rod|wand)$/.test(subtype) || /^(staff|rod|wand)\b/.test(identifier)) return ["woodcarver"];
  const ofBase = mundaneTools(base ?? likeness, config);
  const isArms = type === "weapon" || /^(light|medium|heavy|shield|ammo)$/.test(base?.subtype ?? subtype);
  if (isArms || base?.type === "weapon") return ofBase;
  return [...new Set(["tinker", ...ofBase])];
}

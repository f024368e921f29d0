import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

// Foundry's pictures are not ours to ship. An icon from game-icons.net (CC BY 3.0) stands in, picked by the path's words.

/** By background colour: a word of a path, and after a colon its icon, where that has another name. */
const KINDS: Record<string, string> = {
  "#4f6a86": `sword:broadsword sabre:saber-slash scimitar:saber-slash dagger:plain-dagger knife:bowie-knife axe:battle-axe
    hammer:warhammer mace:flanged-mace club:wood-club spear:barbed-spear polearm:halberd staff:wizard-staff stave:wizard-staff
    weapon:crossed-swords robotic:mechanical-arm carbine:ray-gun`,
  "#5b6672": `mail:chain-mail armour:breastplate armor:breastplate breastplate chest:leather-armor shield:round-shield
    helm:visored-helm head:visored-helm boot:boots feet:boots glove:gloves hand:gloves cloak back:cloak equipment:leather-armor`,
  "#667040": "bow:bow-arrow longbow:bow-arrow shortbow:bow-arrow crossbow arrow:arrow-cluster ammunition:quiver dart",
  "#7d5c46": `pistol:blunderbuss gun:blunderbuss rope:rope-coil pack:backpack bag:swap-bag satchel:knapsack container:backpack
    hull:sailboat ship:sailboat wood:wood-pile oak:oak leather:animal-hide cloth:rolled-cloth bandage:bandage-roll`,
  "#a03f4c":
    "tonic:heart-bottle draught:round-bottom-flask potion:potion-ball bottle:round-bottom-flask consumable:potion-ball",
  "#4b7d45": "plant:herbs-bundle herb:herbs-bundle flower:flowers mushroom:mushroom-gills food:meat bread grain:wheat",
  "#927230": `tool:toolbox tinker:toolbox kit:toolbox part:gears tech:gears ingot:metal-bar metal:metal-bar material:i-beam
    coin:two-coins currency:two-coins lantern:old-lantern candle:candle-light torch light:old-lantern spyglass stone:ore coal:coal-pile
    treasure:open-treasure-chest commodities:wooden-crate`,
  "#6f5590": `ring:diamond-ring finger:diamond-ring keepsake:gem-pendant neck:gem-pendant gem:cut-diamond wand:crystal-wand
    scroll:scroll-unfurled book:spell-book bone:crossed-bones magic:magic-swirl`,
  "#47726c": "wren:woman-elf-face bram:dwarf-face odo:wizard-face company:three-friends mystery:hood",
  "#5a5590": "isolde:witch-face raider:bandit",
};

const OTHER = { colour: "#6d6878", icon: "swap-bag" };

const BY_WORD = new Map(
  Object.entries(KINDS).flatMap(([colour, entries]) =>
    entries.split(/\s+/).map((entry) => {
      const [word = "", icon = word] = entry.split(":");
      return [word, { colour, icon }] as const;
    }),
  ),
);

let icons: Record<string, { body: string }> | undefined;

function drawingOf(icon: string): string {
  const file = createRequire(import.meta.url).resolve("@iconify-json/game-icons/icons.json");
  icons ??= (JSON.parse(readFileSync(file, "utf8")) as { icons: typeof icons }).icons;
  const body = icons?.[icon]?.body;
  if (!body) throw new Error(`game-icons has no "${icon}".`);
  return body;
}

export const ART_WORDS = [...BY_WORD.keys()];

/** The file's own name says most, and then each folder, from the innermost. */
export function pictureFor(path: string): string {
  const words = path
    .toLowerCase()
    .split("/")
    .reverse()
    .join(" ")
    .split(/[^a-z]+/);
  const kinds = words.flatMap((word) => BY_WORD.get(word) ?? BY_WORD.get(word.replace(/s$/, "")) ?? []);
  const { colour, icon } = kinds[0] ?? OTHER;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128" viewBox="-64 -64 640 640" color="#f7f0df">
<radialGradient id="light" cx="0.3" cy="0.25" r="1"><stop stop-color="#fff" stop-opacity="0.16"/><stop offset="1" stop-opacity="0.22"/></radialGradient>
<path d="M-64-64h640v640H-64z" fill="${colour}"/><path d="M-64-64h640v640H-64z" fill="url(#light)"/>${drawingOf(icon)}</svg>`;
}

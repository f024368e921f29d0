import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { withValue, withValues } from "../../core/paths";
import type { NewItem } from "../../model/ports/adapter";
import { FLAGS } from "../common/read";
import { mainCoin } from "./coins";
import { ownFlag, pathIn, placesFor } from "./fields";
import { listingOf, priced, pricePlaces } from "./price";
import { coinOfItem } from "./purse";
import type { Setup } from "./setup";
import { allItems, itemTypes, worldItems } from "./world";

type Unsaved = Omit<ItemSource, "_id">;

/** What an item is made for. */
export interface Maker {
  systemId: string;
  setup: Setup;
  quantityPath: string;
}

/** Best first. In some systems "equipment" is what is worn. */
const PLAIN_TYPES = ["loot", "item", "gear", "basic", "trapping", "equipment"];

/** What belongs to one document, and not to a copy of it. */
const NOT_COPIED = ["_id", "_stats", "folder", "sort", "ownership", `${FLAGS}.stamp`];

function materialType({ itemType }: Setup): string {
  const types = itemTypes();
  const [plain] = PLAIN_TYPES.flatMap((wanted) => types.filter((type) => type.toLowerCase() === wanted));
  return types.find((type) => type === itemType) ?? plain ?? types[0] ?? "item";
}

/** Simple Worldbuilding shows any attribute that has a type, and lists its groups apart. */
function attribute(place: string, value: number | string): Values {
  const path = place.replace(/\.value$/, "");
  const [, , group = "", inner] = path.split(".");
  return {
    [`${path}.value`]: value,
    [`${path}.dtype`]: typeof value === "number" ? "Number" : "String",
    ...(inner && { [`${path}.group`]: group, [`system.groups.${group}.key`]: group }),
  };
}

export function newItem(maker: Maker, wanted: NewItem, type = materialType(maker.setup)): Unsaved {
  const { systemId, setup, quantityPath } = maker;
  const { name, img, description, price, weight, role } = wanted;
  const isAttribute = (path: string) => systemId === "worldbuilding" && path.startsWith("system.attributes.");
  const field = (path: string, value: number | string) =>
    isAttribute(path) ? attribute(path, value) : { [path]: value };

  // Another item shows how the system lays its fields out, best of all one of the same type.
  const hasPrice = (item: ItemSource) => listingOf(item, setup).fields.some(({ path }) => !path.startsWith(FLAGS));
  const items = allItems();
  const model = items.find((item) => item.type === type && hasPrice(item)) ?? items.find(hasPrice);
  const unmodelled = setup.price.size ? pricePlaces(setup) : pricePlaces(setup).filter(isAttribute).slice(0, 1);
  const pricePaths = model ? listingOf(model, setup).fields.map(({ path }) => path) : unmodelled;
  const weightPath = pathIn(model ?? {}, placesFor(setup, "weight")) ?? setup.paths.weight ?? "system.weight";
  // A system's own category may allow only its own words.
  const categoryPath = placesFor(setup, "category").find(isAttribute) ?? ownFlag("category");

  const fields = [
    ...pricePaths.map((path) => field(path, 0)),
    field(weightPath, weight),
    field(categoryPath, role),
    { [quantityPath]: 1 },
    description
      ? { [pathIn(model ?? items[0] ?? {}, ["system.description"]) ?? "system.description"]: description }
      : {},
  ];
  const blank = fields.reduce<Unsaved>(withValues, { name, type, ...(img && { img }) });
  return withValues(blank, priced(blank, setup, price));
}

/** A copy of the world's item for that coin, or else a plain one of the type that coins have. */
export function coinItem(maker: Maker, id: string): Unsaved {
  const { setup } = maker;
  const original = worldItems().find((item) => coinOfItem(item, setup) === id);
  if (original) return NOT_COPIED.reduce<Unsaved>((copy, path) => withValue(copy, path, undefined), original);
  const { label, worth } = setup.currency.coins.find((coin) => coin.id === id)!;
  const price = worth / mainCoin(setup.currency).worth;
  const type = allItems().find((item) => coinOfItem(item, setup))?.type;
  return newItem(maker, { name: setup.coinItems.get(id) ?? label, price, weight: 0, role: "gear" }, type);
}

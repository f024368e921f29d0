import { numberAt, valueAt, withValues } from "../../ledger/paths";
import { text, type Values } from "../../rules/text";
import type { Gear } from "../../rules/wear";
import type { ItemFacts, SystemAdapter } from "../../workshop/adapter";
import { readPrice } from "../../workshop/typing/numbers";
import type { ActorData, ItemData } from "../../workshop/world";
import { asList, asString, folded, fromGlobal, nameOf, rarityOf, tagsOf } from "../read";
import { purse, talents } from "./actors";
import { numberIn, pathIn, placesFor, writeField } from "./fields";
import { configFields, readSetup, type PathName, type Setup } from "./setup";

const NOT_A_THING = /^(spell|feat|feature|skill|talent|power|ability|trait|(sub)?class|race|ancestry|background)$/i;
const EQUIPPED = ["system.equipped", "system.attributes.equipped"];
const CONSUMABLE = /consumable|ammo|ammunition|potion/;

/** Words in an item's type or category. The first that fits wins. */
const GEAR_KINDS: [Gear["kind"], RegExp][] = [
  ["other", /ammo|ammunition|accessory/],
  ["armour", /armou?r|shield/],
  ["thrown", /thrown/],
  ["ranged", /ranged|firearm|gun|pistol|rifle|bow/],
  ["melee", /melee|weapon/],
];

const kindOf = (words: string) => GEAR_KINDS.find(([, pattern]) => pattern.test(words))?.[0] ?? "other";

const setups = new WeakMap<Values, Setup & { quantityPath?: string }>();

export function generic(id: string, config: () => Values): SystemAdapter {
  function setup() {
    const values = config();
    if (!setups.has(values)) setups.set(values, readSetup(values));
    return setups.get(values)!;
  }
  const places = (name: PathName) => placesFor(setup(), name);
  const read = (source: object, name: PathName) => valueAt(source, pathIn(source, places(name)) ?? "");
  const write = (source: object, name: PathName, value: number | string) => writeField(id, source, places(name), value);
  const wordsFor = ({ source }: ItemData) => tagsOf(source.type, read(source, "category"));
  const talentsOf = (actor: ActorData) => talents(actor, setup(), config().modifiers === true);
  const unequipped = (source: object): Values => {
    const path = pathIn(source, EQUIPPED);
    return path && valueAt(source, path) === true ? { [path]: false } : {};
  };

  /** One path serves all items, so the world's own items show which. Once found, it is kept. */
  function quantityPath(): string {
    const current = setup();
    current.quantityPath ??= asList(fromGlobal("game.items.contents"))
      .slice(0, 20)
      .map((item) => pathIn((item as FoundryItem)._source, places("quantity")))
      .find(Boolean);
    return current.quantityPath ?? current.paths.quantity ?? "system.quantity";
  }

  function facts(item: ItemData): ItemFacts | undefined {
    const { source } = item;
    if (NOT_A_THING.test(source.type)) return undefined;
    const listed = read(source, "price") ?? "";
    const typed = typeof listed === "number" ? listed : String(listed).trim();
    const price = typed ? readPrice(typed, setup().currency) : 0;
    const tags = wordsFor(item);
    const words = tags.join();
    const kind = kindOf(words);
    const size = asString(read(source, "size")).trim().toLowerCase();
    const ml = numberIn(read(source, "ml"));
    return {
      ...(typeof price === "number" ? { price: price || null } : { price: null, priceProblem: price }),
      rarity: rarityOf(read(source, "rarity")),
      category:
        (["hull", "accessory"] as const).find((name) => words.includes(name)) ??
        (kind === "other" ? "gear" : kind === "armour" ? "armor" : "weapon"),
      consumable: CONSUMABLE.test(words),
      heavy: words.includes("heavy"),
      ...(size && { size }),
      ...(ml !== undefined && { ml }),
      quantity: numberIn(valueAt(source, quantityPath())) ?? 1,
      magic: false,
      tradeGood: false,
      money: false,
      tags,
    };
  }

  const adapter: SystemAdapter = {
    id,
    checksAllGear: true,
    currency: () => setup().currency,
    quantityPath,
    indexFields: () => (["price", "quantity", "rarity", "ml", "size", "category"] as const).flatMap(places),
    facts,
    stacks: (source) => numberAt(source, quantityPath()) !== undefined,
    purse: (actor) => purse(actor, setup()),
    talentFor(actor) {
      const known = talentsOf(actor);
      const untrained = { name: nameOf("crafting"), modifier: 0, lines: [text("systems.talent.none")] };
      return known.find(({ name }) => /craft/i.test(name)) ?? known[0] ?? untrained;
    },
    talent: (actor, name) => talentsOf(actor).find((talent) => folded(talent.name) === folded(name)),
    fresh: unequipped,
    priced: (source, price) => write(source, "price", price),
    weighed: (source, pounds) => write(source, "weight", pounds),
    disabled: unequipped,
    newItem({ name, img, price, weight, role }) {
      const types = asList(fromGlobal("game.documentTypes.Item")).map(asString);
      const type =
        types.find((known) => known === config().itemType) ??
        types.find((known) => /^(item|gear|equipment|loot)$/i.test(known)) ??
        types.find((known) => known !== "base" && !NOT_A_THING.test(known)) ??
        "item";
      const item = { name, type, ...(img && { img }), system: { weight } };
      return withValues(item, {
        [quantityPath()]: 1,
        ...write(item, "price", price),
        ...write(item, "weight", weight),
        ...write(item, "category", role),
      });
    },
    gear(item) {
      const words = wordsFor(item).join();
      return {
        kind: kindOf(words),
        pv: null,
        magazine: false,
        maxDamage: null,
        expendable: CONSUMABLE.test(words),
        // Where a system does not say, whatever is carried is in use.
        equipped: valueAt(item.source, pathIn(item.source, EQUIPPED) ?? "") !== false,
      };
    },
    wounded({ source }, damage) {
      const left = numberIn(read(source, "health"));
      return left === undefined ? undefined : write(source, "health", Math.max(Math.min(0, left), left - damage));
    },
    configFields,
    configProblems: (values) => readSetup(values).problems,
    checks: async () => [(await import("../checks")).itemCheck(adapter)],
  };
  return adapter;
}

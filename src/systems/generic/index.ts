import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { numberAt, stringAt, valueAt } from "../../core/paths";
import { text } from "../../core/text";
import { canWrite } from "../../domain/settings/can-write";
import type { ItemFacts, SystemAdapter } from "../../model/ports/adapter";
import type { ActorData, ItemData } from "../../model/ports/world";
import type { Gear } from "../../rules/contract/wear";
import { asString, description, folded, nameOf, otherCategory, rarityOf, tagsOf } from "../common/read";
import { numberIn, ownFlag, pathIn, placesFor, readField, withBonuses, writeField } from "./fields";
import { coinItem, newItem, type Maker } from "./new-item";
import { groupOf, priced, priceFacts, pricePlaces } from "./price";
import { coinOfItem, purse } from "./purse";
import { withPursesKept } from "./recoin";
import { configFields, ITEM_PATHS, readSetup, type PathName, type Setup } from "./setup";
import { craftingTalent, talents } from "./talents";
import { allItems, isThing, worldSize } from "./world";

const EQUIPPED = ["system.equipped", "system.attributes.equipped"];
const CONSUMABLE = /consumable|ammo|ammunition|potion/;
const NOT_IDENTIFIED = ["false", "no", "0", "unidentified"];

/** Words in an item's type or category. The first that fits wins. */
const GEAR_KINDS: [Gear["kind"], RegExp][] = [
  ["other", /ammo|ammunition|accessory/],
  ["armour", /armou?r|shield/],
  ["thrown", /thrown/],
  ["ranged", /ranged|firearm|gun|pistol|rifle|bow/],
  ["melee", /melee|weapon/],
];

const kindOf = (words: string) => GEAR_KINDS.find(([, pattern]) => pattern.test(words))?.[0] ?? "other";

function disguiseOf(source: ItemSource, setup: Setup): ItemFacts["disguise"] {
  const state = String(readField(source, setup, "identified") ?? "")
    .trim()
    .toLowerCase();
  const hiding = setup.unidentifiedValue ? [setup.unidentifiedValue.toLowerCase()] : NOT_IDENTIFIED;
  if (!hiding.includes(state)) return undefined;
  const name = asString(readField(source, setup, "unidentifiedName")).trim() || nameOf("unidentified");
  return { name, img: stringAt(source, "img") ?? "" };
}

/** With what has been learned from the world, and the world's size when it was last searched. */
const setups = new WeakMap<Values, Setup & { quantityPath?: string; searched?: string }>();

/** Only a GM who sets the system up needs these. */
const setUpTools = () => import("./set-up-tools");

const presetFor = async (id: string): Promise<Values | undefined> => (await setUpTools()).PRESETS[id];

export function generic(id: string, config: () => Values): SystemAdapter {
  function setup() {
    const values = config();
    if (!setups.has(values)) setups.set(values, readSetup(values));
    return setups.get(values)!;
  }
  const places = (name: PathName) => placesFor(setup(), name);
  const read = (source: object, name: PathName) => readField(source, setup(), name);
  const wordsFor = ({ source }: ItemData) =>
    tagsOf(source.type, read(source, "category"), valueAt(source, ownFlag("category")));
  const maker = (): Maker => ({ systemId: id, setup: setup(), quantityPath: quantityPath() });
  const talentsOf = (actor: ActorData) => talents(actor, setup());
  const unequipped = (source: object): Values => {
    const path = pathIn(source, EQUIPPED);
    return path && valueAt(source, path) === true ? { [path]: false } : {};
  };

  /** One path serves all items, so the world's own items show which. Once found, it is kept. */
  function quantityPath(): string {
    const current = setup();
    if (!current.quantityPath && current.searched !== worldSize()) {
      current.searched = worldSize();
      const pathOf = (item: object) => pathIn(item, places("quantity"));
      const model = allItems().find((item) => isThing(item.type, current) && canWrite(item, pathOf(item) ?? ""));
      current.quantityPath = model && pathOf(model);
    }
    return current.quantityPath ?? current.paths.quantity ?? "system.quantity";
  }

  function facts(item: ItemData): ItemFacts | undefined {
    const { source } = item;
    if (!isThing(source.type, setup())) return undefined;
    const tags = wordsFor(item);
    const words = tags.join();
    const kind = kindOf(words);
    const size = asString(read(source, "size")).trim().toLowerCase();
    const ml = numberIn(read(source, "ml"));
    const disguise = disguiseOf(source, setup());
    return {
      ...priceFacts(source, setup()),
      rarity: rarityOf(read(source, "rarity")),
      category:
        (["hull", "accessory"] as const).find((name) => words.includes(name)) ??
        (kind === "other" || kind === "armour" ? otherCategory(kind) : "weapon"),
      consumable: CONSUMABLE.test(words),
      heavy: words.includes("heavy"),
      ...(size && { size }),
      ...(ml !== undefined && { ml }),
      quantity: numberIn(valueAt(source, quantityPath())) ?? 1,
      magic: false,
      tradeGood: false,
      money: coinOfItem(source, setup()) !== undefined,
      ...(disguise && { disguise }),
      tags,
    };
  }

  const adapter: SystemAdapter = {
    id,
    checksAllGear: true,
    currency: () => setup().currency,
    quantityPath,
    description,
    indexFields: () => [...pricePlaces(setup()).map(groupOf), ...ITEM_PATHS.flatMap(places)],
    facts,
    stacks: (source) => numberAt(source, quantityPath()) !== undefined,
    purse: (actor) => purse(actor, setup(), quantityPath()),
    coinItem: (coin) => coinItem(maker(), coin),
    talentFor(actor) {
      const untrained = { name: nameOf("crafting"), modifier: 0, lines: [text("systems.talent.none")] };
      return craftingTalent(talentsOf(actor), setup()) ?? untrained;
    },
    talent: (actor, name) =>
      talentsOf(actor).find((talent) => [talent.name, talent.id ?? talent.name].map(folded).includes(folded(name))),
    talents: talentsOf,
    fresh: unequipped,
    priced: (source, price) => priced(source, setup(), price),
    weighed: (source, pounds) => writeField(source, places("weight"), pounds) ?? {},
    withBonuses: (source, bonuses) => withBonuses(source, setup(), bonuses),
    disabled: unequipped,
    newItem: (item) => newItem(maker(), item),
    gear(item) {
      const words = wordsFor(item).join();
      return {
        kind: kindOf(words),
        pv: null,
        magazine: false,
        maxDamage: null,
        numbersUnknown: true,
        expendable: CONSUMABLE.test(words),
        // Where a system does not say, whatever is carried is in use.
        equipped: valueAt(item.source, pathIn(item.source, EQUIPPED) ?? "") !== false,
      };
    },
    creature: ({ source, type }) => ({ isDown: (numberIn(read(source, "health")) ?? 1) <= 0, kinds: tagsOf(type) }),
    wounded({ source }, damage) {
      const left = numberIn(read(source, "health"));
      if (left === undefined) return undefined;
      return writeField(source, places("health"), Math.max(Math.min(0, left), left - damage));
    },
    configFields,
    configProblems: (values) => readSetup(values).problems,
    configWarnings: async (values) => (await setUpTools()).configWarnings(values),
    configProposal: async (coin) => ((await presetFor(id)) ? {} : (await setUpTools()).configProposal(coin)),
    configPreset: () => presetFor(id),
    configQuestions: async (item, actor) => (await setUpTools()).configQuestions(item, actor),
    configToStore: async (before, after) => withPursesKept(before, after),
    lacksPrices: () => config().noPrices === true,
    checks: async () => [(await import("../common/checks")).itemCheck(adapter)],
  };
  return adapter;
}

import { HostActor } from "../../client/actors";
import type { HostDocument } from "../../client/document";
import { HostItem } from "../../client/items";
import { HostMessage } from "../../client/messages";
import { capitalize, dataAt, listAt, numberAt, textAt } from "../../common/data";
import { addGetters, counter, type GameSystem, type Sheets } from "../system";
import { actions, extendRoll, PHYSICAL_DAMAGE } from "./actions";
import {
  COINS,
  coinsOf,
  coinSource,
  coinStacks,
  countCoins,
  isEquipped,
  membersOf,
  prepareActor,
  schemas,
  SKILLS,
  statisticsOf,
} from "./data";
import { reevaluateGrants } from "./grants";
import { dropItem, isStackableWith } from "./inventory";
import { generatedName, isShoddy, prepareItem, subitemsOf } from "./items";

const CHAINS: Record<string, string[]> = {
  character: ["ActorSheetPF2e", "CreatureSheetPF2e", "CharacterSheetPF2e"],
  npc: ["ActorSheetPF2e", "CreatureSheetPF2e", "NPCSheetPF2e"],
  party: ["ActorSheetPF2e", "PartySheetPF2e"],
  loot: ["ActorSheetPF2e", "LootSheetPF2e"],
};

async function setCoins(actor: HostActor, coin: string, quantity: number): Promise<void> {
  const [first, ...others] = coinStacks(actor, coin);
  for (const other of others) await other.delete();
  if (first) await first.update({ "system.quantity": quantity });
  else await actor.createEmbeddedDocuments("Item", [coinSource(coin, quantity)]);
}

const sheets: Sheets = {
  version: 1,
  classes: ({ documentName, type }) =>
    documentName === "Actor"
      ? { base: "ActorSheet", chain: CHAINS[type] ?? [] }
      : { base: "ItemSheet", chain: ["ItemSheetPF2e", "PhysicalItemSheetPF2e"] },
  stats(actor) {
    if (!actor.system.attributes) return [];
    return [
      counter(actor, "Hit points", "system.attributes.hp.value", numberAt(actor.system, "attributes.hp.value")),
      { label: "Maximum", value: numberAt(actor.system, "attributes.hp.max") },
      { label: "Armour class", value: numberAt(actor.system, "attributes.ac.value") },
      { label: "Crafting", value: numberAt(actor.system, "skills.crafting.value") },
    ];
  },
  purse: (actor) =>
    Object.keys(COINS).map((coin) => ({
      label: coin,
      value: countCoins(actor, coin),
      set: (quantity) => setCoins(actor, coin, quantity),
    })),
  price({ system }) {
    const count = (coin: string) => numberAt(system, `price.value.${coin}`);
    const coins = Object.keys(COINS).flatMap((coin) => (count(coin) ? `${count(coin)} ${coin}` : []));
    const per = numberAt(system, "price.per");
    return coins.join(", ") + (per > 1 ? ` per ${per}` : "");
  },
  description: ({ system }) =>
    textAt(system, "identification.status") === "unidentified" ? "" : textAt(system, "description.value"),
  details: ({ system }) => ({
    Level: String(numberAt(system, "level.value")),
    Rarity: textAt(system, "traits.rarity"),
    Traits: listAt<string>(system, "traits.value").join(", "),
    Attached: listAt(system, "subitems")
      .map(({ name }) => String(name))
      .join(", "),
  }),
  containerPath: "containerId",
  equipped(item) {
    if (!["weapon", "armor", "shield"].includes(item.type)) return undefined;
    const value = isEquipped(item);
    const on = item.type === "armor" ? { carryType: "worn", inSlot: true } : { carryType: "held", handsHeld: 1 };
    return { value, toggle: { "system.equipped": value ? { carryType: "worn", inSlot: false, handsHeld: 0 } : on } };
  },
};

function extend(document: HostDocument): void {
  if (document instanceof HostActor) {
    const coins = () => coinsOf((coin) => countCoins(document, coin));
    addGetters(document, {
      level: () => numberAt(document.system, "details.level.value"),
      skills: () => statisticsOf(document),
      inventory: () => ({ currency: coins(), coins: coins() }),
      members: () => (document.type === "party" ? membersOf(document) : undefined),
    });
  } else if (document instanceof HostItem) {
    addGetters(document, {
      isEquipped: () => isEquipped(document),
      isTemporary: () => document.system.temporary === true,
      isShoddy: () => isShoddy(document.system),
      subitems: () => subitemsOf(document),
      isStackableWith: () => (other: HostItem) => isStackableWith(document, other),
    });
  } else if (document instanceof HostMessage) {
    addGetters(document, {
      actor: () => document.speakerActor,
      item: () => document.host.find(textAt(document.flags[document.host.system.id], "origin.uuid")),
    });
  }
}

/** The part of pf2e that the module meets. Characters store their modifiers and hit points, which pf2e derives. */
export const pf2e: GameSystem = {
  id: "pf2e",
  title: "Pathfinder Second Edition",
  version: "7.0.0",
  secondsPerRound: 6,
  config: { PF2E: { skills: SKILLS } },
  language: Object.fromEntries(Object.entries(SKILLS).map(([slug, { label }]) => [label, capitalize(slug)])),
  damageTypes: [...PHYSICAL_DAMAGE, "acid", "cold", "electricity", "fire", "mental", "poison", "healing"],
  schemas,
  actions,
  sheets,
  extend,
  extendRoll,
  install({ actors, settings, system }) {
    settings.register(system.id, "proficiencyVariant", { scope: "world", type: Boolean, default: false });
    settings.register(system.id, "automaticBonusVariant", { scope: "world", type: String, default: "noABP" });
    addGetters(actors, { party: () => actors.find(({ type }) => type === "party") ?? null });
  },
  preUpdateActor: reevaluateGrants,
  preUpdateItem(changes) {
    const coins = dataAt(changes, "system.price.value");
    for (const coin of Object.keys(COINS).filter((key) => coins[key] === 0)) {
      Reflect.deleteProperty(coins, coin);
      coins[`-=${coin}`] = null;
    }
  },
  prepare(document, system) {
    if (document instanceof HostItem) prepareItem(document, system);
    else if (document instanceof HostActor) prepareActor(document, system);
  },
  dropItem,
  nameOf: generatedName,
  disguise(item) {
    if (textAt(item, "system.identification.status") !== "unidentified") return undefined;
    const shown = (key: string) => textAt(item, `system.identification.unidentified.${key}`) || undefined;
    return { name: shown("name") ?? "Unusual Object", img: shown("img") };
  },
};

/** Starfinder 2e is built from the same code, with settings and flags under its own id. Its money is on credsticks. */
export const sf2e: GameSystem = {
  ...pf2e,
  id: "sf2e",
  title: "Starfinder Second Edition",
  version: "1.0.0",
  sheets: {
    ...sheets,
    purse: (actor) =>
      actor.items
        .filter(({ system }) => system.category === "credstick")
        .map((stick) => counter(stick, "credits", "system.price.value.sp", numberAt(stick.system, "price.value.sp"))),
  },
};

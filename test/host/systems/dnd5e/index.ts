import { HostActor } from "../../client/actors";
import type { HostDocument } from "../../client/document";
import { HostEffect } from "../../client/effects";
import { HostItem } from "../../client/items";
import { HostMessage } from "../../client/messages";
import { getProperty, listAt, numberAt, setProperty, textAt, type Data } from "../../common/data";
import { addGetters, counter, type GameSystem, type Sheets } from "../system";
import { actions } from "./actions";
import { cacheSpells } from "./cached-spells";
import { DND5E } from "./config";
import { applyDamage, DAMAGE_TYPES, type DamagePart } from "./damage";
import { enchantedName, isAppliedEnchantment, preCreateEffect } from "./enchantments";
import { dropItem } from "./inventory";
import { activitiesOf, prepareActor, prepareItem } from "./prepare";
import { extendRoll } from "./rolls";
import { schemas } from "./schemas";
import { isPolymorphed } from "./transform";
import { isVersion6 } from "./version";

const ACTOR_SHEETS: Record<string, string[]> = {
  character: ["CharacterActorSheet"],
  npc: ["NPCActorSheet"],
  group: ["MultiActorSheet", "GroupActorSheet"],
  vehicle: ["VehicleActorSheet"],
};

const sheets: Sheets = {
  version: 2,
  classes({ documentName, type }) {
    if (documentName === "Actor") {
      const chain = ["BaseApplication5e", "PrimarySheet5e", "BaseActorSheet", ...(ACTOR_SHEETS[type] ?? [])];
      return { base: "ActorSheet", chain };
    }
    // Item sheets do not stand on ItemSheetV2.
    const chain = ["BaseApplication5e", "DocumentSheet5e", "PrimarySheet5e", "ItemSheet5e"];
    return { base: "DocumentSheet", chain: type === "container" ? [...chain, "ContainerSheet"] : chain };
  },
  stats(actor) {
    if (!actor.system.attributes) return [];
    const at = (path: string) => numberAt(actor.system, `attributes.${path}`);
    return [
      counter(actor, "Hit points", "system.attributes.hp.value", at("hp.value")),
      { label: "Maximum", value: at("hp.max") },
      counter(actor, "Temporary", "system.attributes.hp.temp", at("hp.temp")),
      { label: "Armour class", value: at("ac.value") },
    ];
  },
  purse: (actor) =>
    Object.keys(DND5E.currencies).map((coin) =>
      counter(actor, coin, `system.currency.${coin}`, numberAt(actor.system, `currency.${coin}`)),
    ),
  price: ({ system }) =>
    numberAt(system, "price.value") ? `${numberAt(system, "price.value")} ${textAt(system, "price.denomination")}` : "",
  description: ({ system }) =>
    textAt(system, system.identified === false ? "unidentified.description" : "description.value"),
  details: (item) => ({
    Rarity: DND5E.itemRarity[textAt(item.system, "rarity")] ?? "",
    Weight: item.system.weight ? `${numberAt(item.system, "weight.value")} ${textAt(item.system, "weight.units")}` : "",
    Properties: listAt<string>(item.system, "properties").join(", "),
    Activities: activitiesOf(item)
      .map(({ type }) => type)
      .join(", "),
  }),
  containerPath: "container",
  equipped: ({ type, system }) =>
    type === "weapon" || type === "equipment"
      ? { value: system.equipped === true, toggle: { "system.equipped": !system.equipped } }
      : undefined,
};

function extend(document: HostDocument): void {
  const { host } = document;
  if (document instanceof HostMessage) {
    const about = () => (isVersion6(host) ? document._source.system : document.flags.dnd5e);
    const item = () => host.find(textAt(about(), "item.uuid")) as HostItem | null;
    const activity = (from: HostItem | null) =>
      from ? activitiesOf(from).find(({ id }) => id === textAt(about(), "activity.id")) : undefined;
    addGetters(document, {
      getAssociatedItem: () => () => item() ?? undefined,
      getAssociatedActivity: () => () => activity(item()),
      getAssociatedActor: () => () => document.speakerActor ?? undefined,
    });
  } else if (document instanceof HostActor) {
    const apply = (damages: DamagePart[] | number, options?: Data) => applyDamage(document, damages, options);
    addGetters(document, { applyDamage: () => apply, isPolymorphed: () => isPolymorphed(document) });
  } else if (document instanceof HostEffect) {
    addGetters(document, { isAppliedEnchantment: () => isAppliedEnchantment(document) });
  }
}

/** The part of dnd5e 5.3.3 that the module meets. */
export const dnd5e: GameSystem = {
  id: "dnd5e",
  title: "Dungeons & Dragons Fifth Edition",
  version: "5.3.3",
  secondsPerRound: 6,
  config: { DND5E },
  damageTypes: DAMAGE_TYPES,
  schemas,
  actions,
  sheets,
  extend,
  extendRoll,
  install(client) {
    const { actors, settings } = client;
    cacheSpells(client);
    settings.register("dnd5e", "primaryParty", { scope: "world", default: null });
    settings.register("dnd5e", "rulesVersion", { scope: "world", type: String, default: "modern" });
    settings.register("dnd5e", "allowPolymorphing", { scope: "world", type: Boolean, default: false });
    addGetters(actors, { party: () => actors.get(textAt(settings.get("dnd5e", "primaryParty"), "actor")) ?? null });
  },
  preCreateItem(source, given, actor) {
    const unsaid = getProperty(given, "system.equipped") === undefined;
    if (unsaid && actor?.type === "npc" && /^(weapon|equipment)$/.test(textAt(source, "type"))) {
      setProperty(source, "system.equipped", true);
    }
    if (!getProperty(source, "system.price")) return;
    const others = listAt<string>(source, "system.properties").filter((key) => key !== "gear");
    const isGear = actor?.type === "npc" && textAt(source, "system.type.value") !== "natural";
    setProperty(source, "system.properties", isGear ? [...others, "gear"] : others);
  },
  prepare(document, system) {
    if (document instanceof HostItem) prepareItem(document, system);
    else if (document instanceof HostActor) prepareActor(document, system);
  },
  preCreateEffect,
  dropItem,
  nameOf: enchantedName,
  embedded: (parent, name, id) =>
    parent instanceof HostItem && name === "Activity"
      ? activitiesOf(parent).find((found) => found.id === id)
      : undefined,
  disguise: (item) =>
    (item.system as Data).identified === false
      ? { name: textAt(item, "system.unidentified.name") || undefined }
      : undefined,
};

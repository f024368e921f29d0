import type { CombatListener } from "../../workshop/adapter";
import { valueAt } from "../../ledger/paths";
import { asList, asNumber, asRecord, asString, fromGlobal, isPhysicalDamage, messageBefore, stored } from "../read";
import { isBodyPart, isPhysical, isUnarmed, kindOf } from "./items";

interface Activity {
  id: string;
  type: string;
  item: FoundryItem;
  attack?: { type: { value?: string; classification?: string } };
}

interface AttackRoll {
  total: number;
  isCritical?: boolean;
  isFumble?: boolean;
  options: { attackMode?: string; ammunition?: string };
}

/** An attack written in a journal has no subject. */
type Attack = { subject?: Activity | null };

type DamageCard = { getAssociatedActivity?(): Activity | undefined };

type DamageOptions = { multiplier?: number; only?: string; origin?: DamageCard; originatingMessage?: DamageCard };

const dataOf = (item: FoundryItem) => ({ source: item._source });

/** Hooks may pass a clone, or an item that has been used up. This gives the gear that the actor holds now. */
function held(item: FoundryItem | undefined, id = item?.id): FoundryItem | undefined {
  const live = item?.parent?.items.get(id ?? "");
  return live && isPhysical(live.type) && !isBodyPart(dataOf(live)) ? live : undefined;
}

const quantityOf = (item: FoundryItem | undefined) => asNumber(item && stored(dataOf(item), "quantity"));

function reachOf({ attack, item }: Activity, mode: unknown): "thrown" | "fired" | "melee" {
  if (asString(mode).startsWith("thrown")) return "thrown";
  return mode === "ranged" || (attack?.type.value || kindOf(item.type, dataOf(item))) === "ranged" ? "fired" : "melee";
}

function watchUse(listener: CombatListener): void {
  const mayUse = ({ item }: Activity) => !held(item) || listener.mayUse(item.uuid);
  const used = ({ item, type }: Activity) => {
    // A tool's check is counted when it is rolled.
    if (item.type === "tool" && type === "check") return;
    if (held(item) && kindOf(item.type, dataOf(item)) === "other") listener.happened(item.uuid, { kind: "used" });
  };
  // A wand that casts a spell fires the second pair of hooks; the first then names the spell.
  for (const name of ["Activity", "LinkedSpell"]) {
    Hooks.on(`dnd5e.preUse${name}`, mayUse);
    Hooks.on(`dnd5e.postUse${name}`, used);
  }

  // Only the hook before a tool check says which item it was started from.
  let chosen: FoundryItem | undefined;
  Hooks.on("dnd5e.preRollTool", ({ item }: { item?: FoundryItem }) => {
    chosen = item;
    return !item || listener.mayUse(item.uuid);
  });
  Hooks.on("dnd5e.rollToolCheck", (_: unknown, { tool, subject }: { tool: string; subject: FoundryActor }) => {
    const sets = subject.items.filter((item) => quantityOf(item) > 0 && stored(dataOf(item), "type.baseItem") === tool);
    const item = sets.find((set) => set.uuid === chosen?.uuid) ?? sets.at(-1);
    if (item) listener.happened(item.uuid, { kind: "used" });
  });
}

function watchAttacks(listener: CombatListener): void {
  const cards = new WeakMap<Activity, unknown>();
  const stocks = new WeakMap<Activity, number>();
  Hooks.on("dnd5e.preRollAttack", ({ subject }: Attack, _: unknown, message: unknown) => {
    if (!subject) return true;
    cards.set(subject, message);
    stocks.set(subject, quantityOf(held(subject.item)));
    return !held(subject.item) || listener.mayUse(subject.item.uuid);
  });
  Hooks.on("dnd5e.postRollAttack", ([roll]: AttackRoll[], { subject }: Attack) => {
    if (!subject || !roll) return;
    const reach = reachOf(subject, roll.options.attackMode);
    const weapon = held(subject.item);
    if (weapon?.type === "weapon" && reach !== "melee") {
      // A returning weapon, or an empty stack, loses nothing.
      listener.happened(weapon.uuid, { kind: reach }, { spent: quantityOf(weapon) < asNumber(stocks.get(subject)) });
    }
    const ammunition = held(subject.item, roll.options.ammunition ?? "");
    if (ammunition && quantityOf(ammunition)) listener.happened(ammunition.uuid, { kind: "used" });

    const card = cards.get(subject);
    for (const target of asList(valueAt(card, "data.flags.dnd5e.targets") ?? valueAt(card, "data.system.targets"))) {
      const { uuid, actor, ac } = asRecord(target);
      // Behind total cover a target has no AC.
      const hit = typeof ac === "number" && (roll.isCritical || (!roll.isFumble && roll.total >= ac));
      if (hit) listener.threatened(asString(uuid ?? actor), reach === "melee");
    }
  });
}

/** A damage card does not say whether the weapon was thrown, but the attack before it does. */
function modeBehind(card: DamageCard, { item, id }: Activity): unknown {
  const flag = (document: FoundryDocument | undefined, path: string) => valueAt(document?.flags, `dnd5e.${path}`);
  const attack = messageBefore(card, (m) => flag(m, "roll.type") === "attack" && flag(m, "item.uuid") === item.uuid);
  return flag(attack, "roll.attackMode") ?? flag(item, `last.${id}.attackMode`);
}

function watchDamage(listener: CombatListener): void {
  // Previews are calculated too. Only damage that is applied brings the same options object to the second hook.
  const blows = new WeakMap<DamageOptions, number>();
  const blunted = new WeakSet<DamageCard>();
  Hooks.on("dnd5e.preCalculateDamage", (_: unknown, parts: { type?: string; value: number }[], how: DamageOptions) => {
    const harm = parts.filter(({ type = "" }) => !/^(healing|temphp|maximum)$/.test(type));
    const physical = harm.filter(
      ({ type }) => fromGlobal(`CONFIG.DND5E.damageTypes.${type}.isPhysical`) ?? isPhysicalDamage(type),
    );
    const multiplier = how.multiplier ?? 1;
    if (!harm.length || multiplier <= 0 || how.only === "healing") blows.delete(how);
    else blows.set(how, Math.floor(physical.reduce((sum, part) => sum + part.value, 0) * multiplier));
  });
  Hooks.on("dnd5e.applyDamage", (actor: FoundryActor, amount: number, how: DamageOptions) => {
    const physical = blows.get(how);
    if (physical === undefined) return;
    if (physical > 0) listener.struck(actor.uuid, physical);

    const card = how.origin ?? how.originatingMessage;
    const activity = card?.getAssociatedActivity?.();
    if (amount || !card || activity?.type !== "attack" || blunted.has(card)) return;
    if (reachOf(activity, modeBehind(card, activity)) !== "melee") return;
    // One swing tests the weapon once, however many targets shrug it off.
    blunted.add(card);
    const { item, attack } = activity;
    if (attack?.type.classification === "unarmed" || isUnarmed(dataOf(item))) {
      if (item.parent) listener.recoiled(item.parent.uuid);
    } else if (held(item)?.type === "weapon") listener.happened(item.uuid, { kind: "glanced" });
  });
}

/** The system fires each of these hooks on the acting client alone. */
export function watchCombat(listener: CombatListener): void {
  watchUse(listener);
  watchAttacks(listener);
  watchDamage(listener);
  Hooks.on("dnd5e.restCompleted", (actor: FoundryActor, { longRest }: { longRest?: boolean }) => {
    if (longRest) listener.rested(actor.uuid);
  });
}

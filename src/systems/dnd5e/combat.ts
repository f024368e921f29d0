import { valueAt } from "../../core/paths";
import type { CombatListener } from "../../model/ports/adapter";
import { asNumber, asRecord, asString, messageBefore, stored } from "../common/read";
import {
  absorb,
  dataOf,
  held,
  physicalDamage,
  reachOf,
  reportGlance,
  swingOf,
  totalAbsorbed,
  type Activity,
} from "./blows";
import type { DamageCard, DamageOptions } from "./hooks";
import { kindOf } from "./items";
import { absorbedByMidi, midiAttackerIn, midiBlowIn, watchMidi } from "./midi";
import { rollIn } from "./versions";

const quantityOf = (item: FoundryItem | undefined) => asNumber(item && stored(dataOf(item), "quantity"));

function watchUse(listener: CombatListener): void {
  const mayUse = ({ item }: Activity) => !held(item) || listener.mayUse(item.uuid);
  const used = ({ item, type }: Activity) => {
    // A tool's check is counted when it is rolled.
    if (item.type === "tool" && type === "check") return;
    if (held(item) && kindOf(item.type, dataOf(item)) === "other") listener.happened(item.uuid, { kind: "used" });
  };
  // A wand that casts a spell fires the second pair of hooks; the first then names the spell.
  for (const name of ["Activity", "LinkedSpell"] as const) {
    Hooks.on(`dnd5e.preUse${name}`, mayUse);
    Hooks.on(`dnd5e.postUse${name}`, used);
  }

  // Only the hook before a tool check says which item it was started from.
  let chosen: FoundryItem | undefined;
  Hooks.on("dnd5e.preRollTool", ({ item }) => {
    chosen = item;
    return !item || listener.mayUse(item.uuid);
  });
  Hooks.on("dnd5e.rollToolCheck", (_rolls, { tool, subject }) => {
    const sets = subject.items.filter((item) => quantityOf(item) > 0 && stored(dataOf(item), "type.baseItem") === tool);
    const item = sets.find((set) => set.uuid === chosen?.uuid) ?? sets.at(-1);
    if (item) listener.happened(item.uuid, { kind: "used" });
  });
}

function watchAttacks(listener: CombatListener): void {
  const cards = new WeakMap<Activity, unknown>();
  const stocks = new WeakMap<Activity, number>();
  Hooks.on("dnd5e.preRollAttack", ({ subject }, _dialog, message) => {
    if (!subject) return true;
    cards.set(subject, message);
    stocks.set(subject, quantityOf(held(subject.item)));
    return !held(subject.item) || listener.mayUse(subject.item.uuid);
  });
  Hooks.on("dnd5e.postRollAttack", ([roll], { subject }) => {
    if (!subject || !roll) return;
    const reach = reachOf(subject, roll.options.attackMode);
    const weapon = held(subject.item);
    const attack = roll.parent?.id;
    if (weapon?.type === "weapon" && reach !== "melee") {
      // A returning weapon, or an empty stack, loses nothing.
      const spent = quantityOf(weapon) < asNumber(stocks.get(subject));
      listener.happened(weapon.uuid, { kind: reach }, { spent, attack });
    }
    const ammunition = held(subject.item, roll.options.ammunition ?? "");
    if (ammunition && quantityOf(ammunition)) listener.happened(ammunition.uuid, { kind: "used" });

    for (const target of rollIn(valueAt(cards.get(subject), "data")).targets) {
      const { uuid, actor, ac } = asRecord(target);
      // Behind total cover a target has no AC.
      const hit = typeof ac === "number" && (roll.isCritical || (!roll.isFumble && roll.total >= ac));
      if (hit) listener.threatened(asString(uuid ?? actor), reach === "melee", { attack, weapon: subject.item.uuid });
    }
  });
}

/** The card of the attack that a damage card is for: the item's latest before it that no other damage was rolled for. */
function attackBehind(card: DamageCard, { item }: Activity): FoundryMessage | undefined {
  const { usage } = rollIn(card);
  const isOwn = (other: FoundryMessage): boolean =>
    rollIn(other).item === item.uuid && (!usage || (rollIn(other).usage ?? usage) === usage);
  let unmatched = 1;
  return messageBefore(card, (earlier) => {
    const type = isOwn(earlier) && rollIn(earlier).type;
    unmatched += Number(type === "damage") - Number(type === "attack");
    return unmatched === 0;
  });
}

/** A damage card does not say whether the weapon was thrown, but the attack before it does. */
function modeBehind(card: DamageCard, activity: Activity): unknown {
  return (
    rollIn(attackBehind(card, activity)).attackMode ??
    valueAt(activity.item, `flags.dnd5e.last.${activity.id}.attackMode`)
  );
}

function originOf(how: DamageOptions): { weapon?: string; attack?: string; attacker?: string } {
  const card = how.origin ?? how.originatingMessage;
  const activity = card?.getAssociatedActivity?.();
  const attack = card && activity && attackBehind(card, activity)?.id;
  return {
    weapon: midiBlowIn(how)?.weapon ?? activity?.item.uuid,
    attack: attack ?? undefined,
    attacker: midiAttackerIn(how),
  };
}

function watchDamage(listener: CombatListener): void {
  // Previews are calculated too. Only damage that is applied brings the same options object to the second hook.
  const blows = new WeakMap<DamageOptions, { physical?: number; absorbed: number }>();
  const blunted = new WeakSet<DamageCard>();
  Hooks.on("dnd5e.preCalculateDamage", (actor, parts, how) => {
    const multiplier = how.multiplier ?? 1;
    const harms = multiplier > 0 && how.only !== "healing";
    const { weapon, ...more } = originOf(how);
    const absorbed = absorbedByMidi(actor.uuid, how) ?? new Map<string, number>();
    if (harms) absorb(parts, listener.absorbed?.(actor.uuid, weapon, more) ?? 0, absorbed);
    blows.set(how, {
      physical: harms ? physicalDamage(parts, multiplier) : undefined,
      absorbed: totalAbsorbed(absorbed),
    });
  });
  Hooks.on("dnd5e.applyDamage", (actor, amount, how) => {
    const { physical, absorbed } = blows.get(how) ?? {};
    if (physical === undefined || midiBlowIn(how)) return;
    if (physical > 0) listener.struck(actor.uuid, physical);

    const card = how.origin ?? how.originatingMessage;
    const activity = card?.getAssociatedActivity?.();
    listener.damaged?.(actor.uuid, activity?.item.uuid, { attack: originOf(how).attack, absorbed });
    if (amount || !card || !activity || blunted.has(card)) return;
    // One swing tests the weapon once, however many targets shrug it off.
    blunted.add(card);
    const swing = swingOf(activity, modeBehind(card, activity));
    if (swing) reportGlance(listener, swing);
  });
}

/** The system fires each of these hooks on the acting client alone. */
export function watchCombat(listener: CombatListener): void {
  watchUse(listener);
  watchAttacks(listener);
  watchDamage(listener);
  watchMidi(listener);
  Hooks.on("dnd5e.restCompleted", (actor, { longRest }) => {
    if (longRest) listener.rested(actor.uuid);
  });
}

import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { stringAt, valueAt, withValues } from "../../core/paths";
import { effectsOf } from "../../ledger/effects";
import type { ItemFacts } from "../../model/ports/adapter";
import type { Bonuses } from "../../rules/contract/wear";
import { asList, asNumber, asRecord, asString, FLAGS, fromGlobal } from "../common/read";
import { bonusChanges } from "./bonuses";
import { appliedFrom, effectKey, isApplied, originOf, profileIdOf, RARITY_KEY } from "./versions";

/** In 5.3 an enchantment applies only while it has an origin other than its item. This one is the module's manual. */
const ORIGIN = "Compendium.make-and-mend.rules.JournalEntry.mmRulesJournal00";

/** After every other enchantment, so that the condition comes last in a name and counts on the whole price. */
const PRIORITY = 1000;

/** The numbers of v13 for the kinds of change that v14 names. */
const MODES = { multiply: 1, add: 2, override: 5 };

const DURATIONS = ["seconds", "rounds", "turns", "value"];

const dependsOn = (document: unknown): string => stringAt(document, "flags.dnd5e.dependentOn") ?? "";

const isOurs = (effect: Values): boolean => effect.origin === ORIGIN || valueAt(effect, FLAGS) !== undefined;

export const isTimed = (effect: Values): boolean =>
  DURATIONS.some((unit) => asNumber(valueAt(effect, `duration.${unit}`)) > 0);

export const changesOf = (effect: Values): Record<string, unknown>[] =>
  asList(valueAt(effect, "system.changes") ?? effect.changes).map(asRecord);

/** It runs out, ends with someone's concentration, or is one that the item puts on itself in play. */
function isPassing(item: ItemSource, effect: Values): boolean {
  const activity = originOf(effect).split(".Activity.")[1];
  const isOwn = activity !== undefined && valueAt(item, `system.activities.${activity}.enchant.self`) === true;
  return isTimed(effect) || isOwn || dependsOn(effect).includes(".");
}

/** Riders go with the enchantment that brought them. */
export function lasting(item: ItemSource): ItemSource {
  const effects = effectsOf(item);
  const passing = effects.filter((effect) => isApplied(item, effect) && isPassing(item, effect)).map(({ _id }) => _id);
  if (!passing.length) return item;
  const stays = (document: unknown): boolean => !passing.includes(dependsOn(document));
  const activities = Object.entries(asRecord(valueAt(item, "system.activities")));
  const kept = Object.fromEntries(activities.filter(([, activity]) => stays(activity))) as Values;
  return withValues(item, {
    effects: effects.filter((effect) => !passing.includes(effect._id) && stays(effect)),
    ...(activities.length ? { "system.activities": kept } : {}),
  });
}

export function enchantmentsOf(item: ItemSource): NonNullable<ItemFacts["enchantments"]> {
  const inForce = effectsOf(item).filter((effect) => isApplied(item, effect) && !effect.disabled && !isOurs(effect));
  return inForce.map((effect) => {
    const isPriced = changesOf(effect).some(({ key }) => key === "system.price.value");
    const [template = "", activity] = originOf(effect).split(".Activity.");
    // A copy of the template has its price already.
    const offered = asList(valueAt(item, `system.activities.${activity}.effects`)).map((one) => stringAt(one, "_id"));
    const isOwn = template.endsWith(`Item.${item._id}`) || offered.includes(profileIdOf(effect));
    return { name: asString(effect.name), ...(isPriced || isOwn ? {} : { template }) };
  });
}

/** Only an override fills in "{}". The Armor of Vulnerability adds it to a name, where the braces would show. */
export function withNamesFilledIn(effect: Values): Values {
  const isV14 = valueAt(effect, "system.changes") !== undefined;
  const override = isV14 ? { type: "override" } : { mode: MODES.override };
  const changes = changesOf(effect).map((change) =>
    /(^|\.)name$/.test(asString(change.key)) && asString(change.value).includes("{}")
      ? { ...change, ...override }
      : change,
  );
  return withValues(effect, { [isV14 ? "system.changes" : "changes"]: changes as Values[] });
}

export type Change = { key: string; type: keyof typeof MODES; value: string };

/** An enchantment of the module's making, in the shape of this Foundry and this version of the system. */
export function enchantmentWith(
  name: string,
  changes: Change[],
  origin = ORIGIN,
  priority: number | null = null,
): Values {
  const keyed = changes.map((change) => ({ ...change, key: effectKey(change.key), priority }));
  const shaped: Values =
    asNumber(fromGlobal("game.release.generation")) >= 14
      ? { system: { changes: keyed.map((change) => ({ ...change, phase: "initial" })) } }
      : { changes: keyed.map(({ type, ...change }) => ({ ...change, mode: MODES[type] })) };
  return withValues({ name, type: "enchantment", img: "icons/svg/item-bag.svg", ...shaped }, appliedFrom(origin));
}

export function conditionEffect(label: string | undefined, priceFactor: number, bonuses: Bonuses): Values {
  const changes: Change[] = bonusChanges(bonuses);
  if (label) changes.push({ key: "name", type: "override", value: `{} (${label})` });
  if (priceFactor !== 1) changes.push({ key: "system.price.value", type: "multiply", value: String(priceFactor) });
  return enchantmentWith(`Make & Mend: ${label ?? `× ${priceFactor}`}`, changes, ORIGIN, PRIORITY);
}

/** What one of the effect's changes sets. */
export function valueSet(effect: Values, key: RegExp): string | undefined {
  const change = changesOf(effect).find((one) => key.test(asString(one.key)));
  return change && String(change.value);
}

/** Version 6 passes over the key that an enchantment from 5.3 has for it. */
export function enchantedRarity(item: ItemSource): string | undefined {
  const inForce = effectsOf(item).filter((effect) => isApplied(item, effect) && !effect.disabled);
  return inForce.flatMap((effect) => valueSet(effect, RARITY_KEY) ?? []).at(-1);
}

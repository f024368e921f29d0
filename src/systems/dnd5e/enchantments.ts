import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { stringAt, valueAt, withValues } from "../../core/paths";
import { effectsOf } from "../../ledger/effects";
import type { ItemFacts } from "../../model/ports/adapter";
import type { Bonuses } from "../../rules/contract/wear";
import { asList, asNumber, asRecord, asString, fromGlobal } from "../common/read";
import { bonusChanges } from "./bonuses";

/** An enchantment applies only while it has an origin other than its item. This one is the module's manual. */
const ORIGIN = "Compendium.make-and-mend.rules.JournalEntry.mmRulesJournal00";

/** After every other enchantment, so that the condition comes last in a name and counts on the whole price. */
const PRIORITY = 1000;

/** The numbers of v13 for the kinds of change that v14 names. */
const MODES = { multiply: 1, add: 2, override: 5 };

const DURATIONS = ["seconds", "rounds", "turns", "value"];

const originOf = (effect: Values): string => asString(effect.origin);
const dependsOn = (document: unknown): string => stringAt(document, "flags.dnd5e.dependentOn") ?? "";

/** A template's own enchantments have no origin, or name the template itself. */
export function isApplied(item: ItemSource, effect: Values): boolean {
  const origin = originOf(effect);
  return effect.type === "enchantment" && origin !== "" && !origin.endsWith(`Item.${item._id}`);
}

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
  const inForce = effectsOf(item).filter(
    (effect) => isApplied(item, effect) && !effect.disabled && originOf(effect) !== ORIGIN,
  );
  return inForce.map((effect) => {
    const isPriced = changesOf(effect).some(({ key }) => key === "system.price.value");
    const [template = "", activity] = originOf(effect).split(".Activity.");
    // A copy of the template has its price already.
    const offered = asList(valueAt(item, `system.activities.${activity}.effects`)).map((one) => stringAt(one, "_id"));
    const profile = stringAt(effect, "flags.dnd5e.enchantmentProfile");
    const isOwn = template.endsWith(`Item.${item._id}`) || offered.includes(profile ?? "");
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

export function conditionEffect(label: string | undefined, priceFactor: number, bonuses: Bonuses): Values {
  const changes = [
    ...bonusChanges(bonuses),
    ...(label ? [{ key: "name", type: "override" as const, value: `{} (${label})` }] : []),
    ...(priceFactor === 1
      ? []
      : [{ key: "system.price.value", type: "multiply" as const, value: String(priceFactor) }]),
  ];
  const effect = {
    name: `Make & Mend: ${label ?? `× ${priceFactor}`}`,
    type: "enchantment",
    img: "icons/svg/item-bag.svg",
    origin: ORIGIN,
    disabled: false,
    transfer: true,
  };
  if (asNumber(fromGlobal("game.release.generation")) >= 14) {
    return {
      ...effect,
      system: { changes: changes.map((change) => ({ ...change, phase: "initial", priority: PRIORITY })) },
    };
  }
  return {
    ...effect,
    changes: changes.map(({ key, type, value }) => ({ key, mode: MODES[type], value, priority: PRIORITY })),
  };
}

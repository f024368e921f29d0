import { CAN_STACK, flagOf, flagPath } from "../../core/flags";
import { same, type Json, type Values } from "../../core/json";
import { valueAt, withValues } from "../../core/paths";
import { ownEffect } from "../../ledger/effects";
import type { Change, Edit } from "../../ledger/transaction";
import { ownedItem, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { findRuleset } from "../../rules/registry";
import { showsOtherBonuses } from "../items/appearance";
import { readCondition } from "../items/condition";
import { markOf, markReading } from "../items/marks";
import { restored, restoredFields, unalteredFields } from "../items/plain";
import { unitOf } from "./materials";
import { stackOf } from "./stacks";

// Records are migrated as they are read. These are the changes that format 2 makes to the items themselves.

const isFormat1 = (record: unknown): boolean => valueAt(record, "v") === 1;

export function hasOldCondition(env: Env, item: ItemData): boolean {
  if (!isFormat1(flagOf(item.source, "mark")) || markReading(item).fault) return false;
  const isMarked = flagOf(item.source, "condition") !== undefined || markOf(item).spent !== undefined;
  return isMarked && readCondition(env, item) !== undefined;
}

/** Format 1 gave remnants of any worth the same name, by which Item Piles would merge them. */
export function isOldRemnant(env: Env, item: ItemData): boolean {
  const stack = isFormat1(flagOf(item.source, "material")) && stackOf(env, item);
  if (!stack || !findRuleset(stack.material.ruleset)?.materials) return false;
  return stack.each !== unitOf(env, stack.material).coins && valueAt(item.source, CAN_STACK) === undefined;
}

/** The fields that would keep what the module has put on the item from being lost, and that it lacks. */
export function missingProtection({ system }: Env, item: ItemData): Values {
  const fields = flagOf(item.source, "mark") ? Object.entries(system.preserved?.(item) ?? {}) : [];
  return Object.fromEntries(fields.filter(([path]) => valueAt(item.source, path) === undefined));
}

/** The module's effect as the game system needs it now, if it was written for an earlier version. */
export function updatedEffect({ system }: Env, item: ItemData): Values | undefined {
  const effect = ownEffect(item.source);
  const current = effect && system.currentEffect?.(effect);
  return current && !same(current, effect) ? current : undefined;
}

export function needsUpgrade(env: Env, item: ItemData): boolean {
  if (updatedEffect(env, item) || Object.keys(missingProtection(env, item)).length) return true;
  return hasOldCondition(env, item) || isOldRemnant(env, item) || showsOtherBonuses(env, item);
}

/**
 * Fits the undoing of a step of format 1 to an item that has been upgraded since. The item goes back to format 1, and
 * is then upgraded again. A field that differs from what the upgrade left still stops the undo.
 */
export function upgradedChange(env: Env, change: Change): Change[] {
  if (change.kind !== "update" || !change.item) return [change];
  const item = ownedItem(env, change.actor ?? "", change.item);
  const replaced = change.edits.flatMap((edit) => ("from" in edit ? edit : []));
  const mark = replaced.find(({ path }) => path === flagPath("mark"));
  if (!item || !isFormat1(mark?.from) || isFormat1(flagOf(item.source, "mark"))) return [change];

  const stepLeft = withValues(item.source, Object.fromEntries(replaced.map(({ path, from }) => [path, from])));
  const upgraded = restoredFields(env, stepLeft);
  const sound = restored(env, item.source);
  const now = (path: string): Json => (valueAt(item.source, path) ?? null) as Json;
  const isAsUpgraded = ({ path, from }: (typeof replaced)[number]): boolean =>
    path === mark?.path || same(valueAt(sound, path), upgraded[path] ?? from);
  const edits = change.edits.map((edit): Edit =>
    "from" in edit && isAsUpgraded(edit) ? { ...edit, from: now(edit.path) } : edit,
  );
  const unaltered = Object.entries(unalteredFields(item.source))
    .filter(([path]) => !edits.some((edit) => edit.path === path))
    .map(([path, to]): Edit => ({ path, from: now(path), to }));
  const { actor, name } = change;
  const effect = ownEffect(item.source);
  return [
    ...(effect ? [{ kind: "effect" as const, actor, item: change.item, name, from: effect, to: null }] : []),
    { ...change, edits: [...edits, ...unaltered] },
  ];
}

import { text, type Text, type Value } from "../../core/text";
import type { Env } from "../../model/ports/env";
import { MOST_FOR_AN_ITEM, type Blueprint } from "../../model/records/blueprint";
import { entryIn, keyNumbered, numberIn } from "../../model/records/blueprint-key";
import { blueprintAt } from "../items/blueprint-for";
import { keysUnder } from "../settings/entries";
import { foldTypedName } from "../typing/names";
import { deletedAt } from "./archive";

// An item's blueprints are told apart by their labels. Only the first may do without.

function keyLabelled(env: Env, uuid: string, label: string): string | undefined {
  return keysUnder(env, uuid).find((key) => foldTypedName(blueprintAt(env, key)?.label ?? "") === foldTypedName(label));
}

/** One for the same item that comes after this key. A deleted blueprint keeps its own, so that it can be restored. */
export function unusedKey(env: Env, after: string): string {
  const uuid = entryIn(after);
  let number = Math.max(...[after, ...keysUnder(env, uuid)].map(numberIn)) + 1;
  while (deletedAt(env, keyNumbered(uuid, number))) number++;
  return keyNumbered(uuid, number);
}

/**
 * The key for each label of one item's rows in a file. A blank label means the first blueprint, and one that the item
 * does not have yet means a new one.
 */
export function keysForLabels(env: Env, uuid: string, labels: string[]): string[] {
  const [first] = keysUnder(env, uuid);
  const added = new Map<string, string>();
  let last = uuid;
  const leading = foldTypedName(labels.includes("") ? "" : (labels[0] ?? ""));
  if (!first) added.set(leading, uuid);
  return labels.map((label) => {
    const known = (label ? keyLabelled(env, uuid, label) : first) ?? added.get(foldTypedName(label));
    if (known) return known;
    last = unusedKey(env, last);
    added.set(foldTypedName(label), last);
    return last;
  });
}

export function labelProblems(env: Env, key: string, { label }: Pick<Blueprint, "label">): Text[] {
  const others = keysUnder(env, entryIn(key)).filter((other) => other !== key);
  if (!label && numberIn(key) > 1) return [text("blueprint.needsLabel")];
  if (others.some((other) => foldTypedName(blueprintAt(env, other)?.label ?? "") === foldTypedName(label)))
    return [text("blueprint.labelTaken", { label })];
  const isFull = others.length >= MOST_FOR_AN_ITEM;
  return isFull ? [text("blueprint.tooMany", { limit: MOST_FOR_AN_ITEM })] : [];
}

export function labelOf({ label }: Pick<Blueprint, "label">): Value {
  return label || text("blueprint.usual");
}

/** The item's name, with the label where it has one. */
export function titleOf({ name, label }: Pick<Blueprint, "name" | "label">): string {
  return label ? `${name} (${label})` : name;
}

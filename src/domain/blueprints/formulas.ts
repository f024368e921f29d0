import { flagPath } from "../../core/flags";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Blueprint, Formula } from "../../model/records/blueprint";
import { entryIn } from "../../model/records/blueprint-key";
import { blueprintAt, blueprintKeys } from "../items/blueprint-for";
import { formulaIdOf } from "../items/formula-id";
import { plainName } from "../items/marks";
import { publishNew } from "../items/publish";
import { isGranted } from "../settings/grants";
import { foldTypedName } from "../typing/names";

// A formula is an item that teaches blueprints. It carries only an id, so its holder cannot read or edit what it teaches.

const IMG = {
  single: "icons/sundries/scrolls/scroll-plain-tan.webp",
  book: "icons/sundries/books/book-simple-brown.webp",
};

export function keysTaughtBy(env: Env, id: string): string[] {
  return blueprintKeys(env).filter((key) => blueprintAt(env, key)?.formulas?.some((formula) => formula.id === id));
}

/** Those of a carried formula's blueprints that its holder has yet to learn. */
export function newIn(env: Env, item: ItemData): string[] {
  const id = formulaIdOf(item);
  return id ? keysTaughtBy(env, id).filter((key) => !isGranted(env, "learned", item.actor ?? "", key)) : [];
}

/** The formulas in the Items directory, under their present names. */
export function worldFormulas({ world }: Env): Formula[] {
  return world.worldItems().flatMap((item) => {
    const id = formulaIdOf(item);
    return id ? { id, name: plainName(item) } : [];
  });
}

/** Two books may have one name, so that counts only where no id is given. */
export function formulaMeant(known: Formula[], { id, name }: Formula): Formula | undefined {
  return known.find((one) => (id ? one.id === id : foldTypedName(one.name) === foldTypedName(name)));
}

/** The worth of one of each thing that it teaches. */
export function usualFormulaPrice(env: Env, keys: string[]): number {
  const priceAt = (key: string): number => {
    const entry = env.world.peek(entryIn(key));
    return Number(blueprintAt(env, key)?.fields.price ?? (entry && env.system.facts(entry)?.price) ?? 0);
  };
  return Number(keys.reduce((sum, key) => sum + priceAt(key), 0).toFixed(8));
}

/** It is treasure, so players cannot see it in the directory. */
export function createFormula(context: Context, { id, name }: Formula, keys: string[], price: number): ItemData {
  const isBook = keys.length > 1;
  const item = { name, price, img: isBook ? IMG.book : IMG.single, weight: isBook ? 1 : 0, role: "gear" as const };
  const _id = context.world.peek(`Item.${id}`) ? context.dice.newId() : id;
  return publishNew(context, item, { _id, [flagPath("formula")]: id }, true);
}

/** Gives the blueprints' formulas their ids, and creates the item of each that is new to the world. */
export function withFormulaItems<Row extends { key: string; blueprint: Blueprint }>(
  context: Context,
  rows: Row[],
): Row[] {
  const listed = rows.flatMap(({ key }) => blueprintAt(context, key)?.formulas ?? []);
  const known = [...worldFormulas(context), ...new Map(listed.map((formula) => [formula.id, formula])).values()];
  const wanting = new Map<Formula, string[]>();

  function resolved(key: string, given: Formula): Formula {
    const found = formulaMeant(known, given);
    const formula = found ?? { id: given.id || context.dice.newId(), name: given.name };
    if (!found) {
      known.push(formula);
      wanting.set(formula, []);
    }
    wanting.get(formula)?.push(key);
    return formula;
  }

  const named = rows.map((row) => {
    const formulas = row.blueprint.formulas?.map((given) => resolved(row.key, given));
    return formulas ? { ...row, blueprint: { ...row.blueprint, formulas } } : row;
  });
  for (const [formula, keys] of wanting) createFormula(context, formula, keys, usualFormulaPrice(context, keys));
  return named;
}

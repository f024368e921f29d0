import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { stringAt, withValues } from "../../core/paths";
import { effectsOf } from "../../ledger/effects";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";

/** The game system may have been updated since a project copied them. */
export function currentEffects({ system }: Env, effects: Values[]): Values[] {
  return effects.map((effect) => system.currentEffect?.(effect) ?? effect);
}

/** An item and its contents under new ids, with the contents still inside. */
export function renumbered(context: Context, product: ItemSource[]): ItemSource[] {
  const path = context.system.containerPath;
  const ids = new Map(product.map(({ _id }) => [_id, context.dice.newId()]));
  return product.map((source, index) => {
    const container = path && stringAt(source, path);
    const inside = container ? { [path]: (index && ids.get(container)) || null } : {};
    const effects = effectsOf(source).length ? { effects: currentEffects(context, effectsOf(source)) } : undefined;
    return withValues(source, { _id: ids.get(source._id) ?? "", ...inside, ...effects });
  });
}

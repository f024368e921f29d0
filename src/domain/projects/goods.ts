import { flagOf, flagPath } from "../../core/flags";
import { stringAt, withValue, withValues } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { ItemSource } from "../../ledger/transaction";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { ActorData, ItemData } from "../../model/ports/world";
import { Goods, goodsRecord } from "../../model/records/goods";
import type { Spec } from "../../model/records/spec";
import { withoutAttachments } from "../items/contents";
import { entryOf } from "../items/identity";
import { markOf, storedMark } from "../items/marks";
import { FIGHT_FLAGS } from "../items/owed";
import { plainOf } from "../items/plain";
import { loadOutputs } from "../jobs/load";
import { recipeFor, type Original } from "../jobs/source";

export function goodsOf(actor: ActorData, id: string): Goods {
  const { value, fault } = goodsRecord.read(flagOf(actor.source, `goods.${id}`));
  return value ?? refuse(`stored.${fault}`, { what: text("stored.project", { id, name: actor.name }) });
}

export function saveGoods(context: Context, lead: string, id: string, goods: Goods | null): void {
  context.world.set(actorOf(context, lead), { [flagPath(`goods.${id}`)]: goods && goodsRecord.json(goods) });
}

/** What belongs to one item's own life, and not to a copy of it. */
const PERSONAL = ["folder", "sort", "ownership", ...["stamp", "condition", "believed", ...FIGHT_FLAGS].map(flagPath)];

/** The item as new: with nothing of its own life, and a note of the entry that it is a copy of. */
function template(env: Env, item: ItemData): ItemSource {
  const plain = withoutAttachments(env, plainOf(env, item).source);
  const bare = PERSONAL.reduce((source, path) => withValue(source, path, undefined), plain);
  return withValues(bare, {
    ...env.system.fresh(plain),
    ...(item.uuid.startsWith("Compendium.") ? { "_stats.compendiumSource": item.uuid } : {}),
    [flagPath("mark")]: storedMark({ source: entryOf(env, item)?.uuid, tags: markOf(item).tags }),
  });
}

function productOf(env: Env, { item, contents = [] }: Original): ItemSource[] {
  return [item, ...contents].map((part) => template(env, part));
}

/** What a new project keeps, so that no later change to the entries touches it. */
export async function goodsFor(context: Context, spec: Spec, source: Original | undefined): Promise<Goods> {
  const product = source && spec.task === "craft" ? productOf(context, source) : [];
  const recipe = recipeFor(spec, source);
  const entries = await loadOutputs(context, context.sender, recipe.outputs ?? []);
  const outputs = entries.map((parts) => parts.map((part) => template(context, part)));
  return { product, recipe, ...(outputs.length > 0 && { outputs }), taken: [] };
}

/** The product and its contents under new ids, with the contents still inside. */
export function renumbered(context: Context, product: ItemSource[]): ItemSource[] {
  const path = context.system.containerPath;
  const ids = new Map(product.map(({ _id }) => [_id, context.dice.newId()]));
  return product.map((source, index) => {
    const container = path && stringAt(source, path);
    const inside = container ? { [path]: (index && ids.get(container)) || null } : {};
    return withValues(source, { _id: ids.get(source._id) ?? "", ...inside });
  });
}

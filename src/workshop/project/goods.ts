import * as v from "valibot";
import { flagOf, flagPath, stringAt, withValue, withValues } from "../../ledger/paths";
import { Source, type ItemSource } from "../../ledger/plan";
import { readStored, toStored } from "../../ledger/stored";
import { refuse, text } from "../../rules/text";
import { Recipe } from "../blueprints/blueprint";
import { Taken } from "../blueprints/ingredients";
import { actorOf, type Env } from "../env";
import { markOf, plainName, sourcesOf } from "../items/marks";
import { storedMark } from "../items/recondition";
import type { Source as Original } from "../job/source";
import type { Spec } from "../job/spec";
import type { Context } from "../orders/context";
import type { ActorData, ItemData } from "../world";

/** The bulky part of a project, stored apart so that a check need not write it again. */
const Goods = v.object({
  /** The product, then its contents. Empty when nothing is made. */
  product: v.array(Source),
  recipe: Recipe,
  taken: v.array(Taken),
});

export type Goods = v.InferOutput<typeof Goods>;

const NO_RECIPE: Goods["recipe"] = { ingredients: [], tools: [], yield: 1 };

export function recipeFor(spec: Spec, source: Original | undefined): Goods["recipe"] {
  const { ingredients, tools, yield: each } = source?.blueprint ?? NO_RECIPE;
  return spec.task === "craft" ? { ingredients, tools, yield: each } : NO_RECIPE;
}

export function goodsOf(actor: ActorData, id: string): Goods {
  const { value, fault } = readStored("goods", Goods, flagOf(actor.source, `goods.${id}`));
  return value ?? refuse(`stored.${fault}`, { what: text("stored.project", { id, name: actor.name }) });
}

export function saveGoods(context: Context, lead: string, id: string, goods: Goods | null): void {
  context.world.set(actorOf(context, lead), { [flagPath(`goods.${id}`)]: goods && toStored(goods) });
}

/** The item as new: with nothing of its own life, and a note of what it is a copy of. */
function template({ system }: Env, item: ItemData): ItemSource {
  const mark = markOf(item);
  const bare = ["folder", "sort", "ownership", flagPath("stamp"), flagPath("condition")].reduce(
    (source, path) => withValue(source, path, undefined),
    item.source,
  );
  return withValues(bare, {
    name: plainName(item),
    ...system.fresh(item.source),
    ...(mark.price === undefined ? {} : system.priced(item.source, mark.price)),
    ...(item.uuid.startsWith("Compendium.") ? { "_stats.compendiumSource": item.uuid } : {}),
    [flagPath("mark")]: storedMark({
      source: item.actor ? (mark.source ?? sourcesOf(item).at(-1)) : item.uuid,
      tags: mark.tags,
    }),
  });
}

export function productOf(env: Env, { item, contents = [] }: Original): ItemSource[] {
  return [item, ...contents].map((part) => template(env, part));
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

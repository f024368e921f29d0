import { cached } from "../../core/cache";
import { flagOf, flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import { stringAt } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { Etching } from "../../model/ports/products";
import type { ActorData, ItemData } from "../../model/ports/world";
import { goodsRecord, type Alteration, type Goods } from "../../model/records/goods";
import type { JobInput } from "../../model/records/job-input";
import { isCopied, notFromStash } from "../../model/records/project-list";
import { asNew } from "../items/as-new";
import { fingerprintOf } from "../items/figures";
import { faceOf } from "../items/marks";
import { loadOutputs, withContents } from "../jobs/load";
import { productItem, recipeFor, type SourceItem } from "../jobs/source-item";

// Goods may be large, and each of a hundred attempts reads them.
const readGoods = cached(30, goodsRecord.read);

/** They are shared between readings, so they are copied before they are changed. */
export function goodsOf(actor: ActorData, id: string): Goods {
  const { value, fault } = readGoods(flagOf(actor.source, `goods.${id}`));
  const goods = value ?? refuse(`stored.${fault}`, { what: text("stored.project", { id, name: actor.name }) });
  return isCopied(actor, id) ? { ...goods, taken: notFromStash(goods.taken) } : goods;
}

export function saveGoods(context: Context, lead: string, id: string, goods: Goods | null): void {
  context.world.set(actorOf(context, lead), { [flagPath(`goods.${id}`)]: goods && goodsRecord.json(goods) });
}

/** An entry as new, and then its contents. */
export async function copiesOf(env: Env, entry: ItemData | undefined): Promise<ItemSource[]> {
  if (!entry) return [];
  const loaded = (await env.world.item(entry.uuid)) ?? refuse("workshop.noItem");
  return (await withContents(env, loaded)).map((part) => asNew(env, part));
}

function productOf(env: Env, source: SourceItem): ItemSource[] {
  return [productItem(source), ...(source.contents ?? [])].map((part) => asNew(env, part));
}

function alterationOf(env: Env, item: ItemData, etching: Etching): Alteration {
  return { item: item.source._id, name: faceOf(env, item).name, ...etching, figures: fingerprintOf(env, item) ?? "" };
}

async function enchantingOf(env: Env, source: SourceItem | undefined): Promise<Pick<Goods, "enchanting">> {
  if (!source?.made?.enchanting) return {};
  const { enchantment, ...placing } = source.made.enchanting;
  const { base, supplied, from } = placing;
  const { uuids = [], links = {} } = enchantment.riders ?? {};
  const riders = await Promise.all(uuids.map((uuid) => env.world.item(uuid)));
  const removal = from && enchantment.removal?.(from);
  return {
    enchanting: {
      name: enchantment.name,
      onto: supplied ? alterationOf(env, base, enchantment.etching(placing)) : undefined,
      from: removal && alterationOf(env, from, removal),
      riders: riders.flatMap((rider) => (rider ? asNew(env, rider) : [])),
      links,
    },
  };
}

/** What a new project keeps, so that no later change to the entries touches it. */
export async function goodsFor(context: Context, jobInput: JobInput, source: SourceItem | undefined): Promise<Goods> {
  const product = source && jobInput.task === "craft" ? productOf(context, source) : [];
  const recipe = recipeFor(jobInput, source);
  const entries = await loadOutputs(context, context.sender, recipe.outputs ?? []);
  const outputs = entries.map((parts) => parts.map((part) => asNew(context, part)));
  return {
    product,
    recipe,
    ...(outputs.length > 0 && { outputs }),
    ...(await enchantingOf(context, source)),
    taken: [],
  };
}

/** The things that lie directly in the first part, each with all that lies in it. */
export function unpacked(env: Env, parts: ItemSource[]): { item: ItemSource; contents: ItemSource[] }[] {
  const [first, ...rest] = parts;
  const directlyIn = (holder: ItemSource | undefined): ItemSource[] =>
    rest.filter((part) => stringAt(part, env.system.containerPath ?? "") === holder?._id);
  const allIn = (holder: ItemSource): ItemSource[] => directlyIn(holder).flatMap((part) => [part, ...allIn(part)]);
  return directlyIn(first).map((item) => ({ item, contents: allIn(item) }));
}

import { escapeUTF8 } from "entities";
import * as v from "valibot";
import { flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { Amount, AnyValues, listOf, Short } from "../../core/schemas";
import type { NewItem } from "../../model/ports/adapter";
import type { Context } from "../../model/ports/context";
import type { ItemData } from "../../model/ports/world";
import { asNew } from "../items/as-new";
import { storedMark } from "../items/marks";
import { publish, publishNew } from "../items/publish";
import { byTypedName, foldTypedName } from "../typing/names";

/** An item that an import creates. `description` is plain text, and `source` is a whole item to copy in its place. */
export const ItemToCreate = v.object({
  name: v.pipe(Short, v.trim(), v.minLength(1)),
  price: v.optional(v.pipe(Amount, v.maxValue(1e12)), 0),
  description: v.optional(v.pipe(v.string(), v.maxLength(20_000))),
  img: v.optional(Short),
  tags: v.optional(listOf(v.pipe(Short, v.trim(), v.toLowerCase()), 30)),
  /** Finds it again after it has been renamed, or the language has changed. */
  starter: v.optional(Short),
  source: v.optional(AnyValues),
});
export type ItemToCreate = v.InferInput<typeof ItemToCreate>;

export type ItemMaker = (item: ItemToCreate, more?: { role?: NewItem["role"]; hidden?: boolean }) => ItemData;

function asHTML(plain: string): string {
  return plain
    .split(/\n+/)
    .map((paragraph) => `<p>${escapeUTF8(paragraph).replace(/[@[]/g, "$&\u2060")}</p>`)
    .join("");
}

function create(
  context: Context,
  item: ItemToCreate,
  { role = "gear", hidden }: Parameters<ItemMaker>[1] = {},
): ItemData {
  const { name, price = 0, description, img, tags, starter, source } = item;
  if (source) {
    const copy = asNew(context, { uuid: "", actor: null, source: source as ItemSource });
    return publish(context, { ...copy, _id: context.dice.newId() }, hidden);
  }
  const fields: Values = (tags ?? starter) ? { [flagPath("mark")]: storedMark({ tags, starter }) } : {};
  return publishNew(
    context,
    { name, img, description: description && asHTML(description), price, weight: 0, role },
    fields,
    hidden,
  );
}

/** Gives the world's item of that name, which it creates if there is none. */
export function itemMaker(context: Context): ItemMaker {
  let existing: Map<string, ItemData[]> | undefined;
  return (item, more) => {
    existing ??= byTypedName(context.world.worldItems());
    const name = foldTypedName(item.name);
    const found = existing.get(name)?.at(-1) ?? create(context, item, more);
    existing.set(name, [found]);
    return found;
  };
}

import { Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { labelOf } from "../../domain/blueprints/labels";
import { isPacked } from "../../domain/items/identity";
import { faceOf } from "../../domain/items/marks";
import { underEachBlueprint } from "../../domain/jobs/blueprint-choice";
import { enchantmentNamed, enchantmentsOf, placingOn } from "../../domain/jobs/enchanting";
import { isSpell } from "../../domain/jobs/scroll";
import type { SourceItem } from "../../domain/jobs/source-item";
import { actorOf, type Env } from "../../model/ports/env";
import type { Enchantment } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { present } from "../kit/buttons";
import { select, type Control, type Option } from "../kit/form";
import { CRAFT_PREFIX, type CraftState } from "./state";

// The choices of a product: its blueprint, its spell, or its enchantment and the item that takes it.

function picker(name: "spell" | "onto" | "from", { jobInput }: CraftState, none: Text, options: Option[]): Control {
  const all = [{ value: "", label: none }, ...options];
  const chosen = all.find(({ value }) => value === jobInput[name]);
  return select(CRAFT_PREFIX + name, text(`product.${name}`), all, chosen?.value ?? "");
}

/** The first of each name, after the one that was chosen or dropped. */
function distinct(env: Env, chosen: string | undefined, items: ItemData[]): ItemData[] {
  const all = [env.world.peek(chosen ?? "") ?? [], items].flat();
  const keys = all.map((item) => (item.actor && !isSpell(env, item) ? item.uuid : item.source.name));
  return all.filter((_, place) => keys.indexOf(keys[place] ?? "") === place);
}

function spellPicker(craftState: CraftState, blank: ItemData): Control | undefined {
  const { env, user, lead, jobInput } = craftState;
  const scribing = env.system.products?.scribing;
  if (!scribing?.isBlank(blank)) return undefined;
  const isHeld = (item: ItemData): boolean =>
    isSpell(env, item) && scribing.holds(blank, item) && env.world.sees(user.id, item);
  const options = distinct(env, jobInput.spell, actorOf(env, lead).items)
    .filter(isHeld)
    .map(({ uuid, source }) => ({ value: uuid, label: source.name }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return { ...picker("spell", craftState, text("product.choose"), options), hint: text("product.dropSpell") };
}

/** The blank scrolls that the spell can go on, from its own level up. */
function levelPicker({ env, jobInput }: CraftState, source: SourceItem): Control | undefined {
  const scribing = env.system.products?.scribing;
  const [spell] = source.made?.enchanting ? [] : (source.made?.parts ?? []);
  if (!scribing || !spell) return undefined;
  const blanks = [scribing.blankFor(spell), ...(scribing.higherBlanksFor?.(spell) ?? [])].flatMap(
    (uuid) => env.world.peek(uuid) ?? [],
  );
  const chosen = jobInput.spell ? source.item.uuid : scribing.blankFor(spell);
  const options = blanks.map(({ uuid, source: { name } }) => ({ value: uuid, label: name }));
  if (options.length < 2 || !options.some(({ value }) => value === chosen)) return undefined;
  return select(`${CRAFT_PREFIX}blank.${spell.uuid}`, text("product.level"), options, chosen);
}

function takes({ env, user, lead }: CraftState, enchantment: Enchantment, item: ItemData): boolean {
  // Most of a world's items are ruled out by the quick test.
  if (!item.prepared || enchantment.misfit({ base: item, supplied: item.actor !== null })) return false;
  try {
    placingOn(env, user, lead, enchantment, item.uuid);
    return true;
  } catch (error) {
    if (error instanceof Refused) return false;
    throw error;
  }
}

function baseOption(env: Env, item: ItemData): Option {
  const { name } = faceOf(env, item);
  const price = { money: env.system.facts(item)?.price ?? 0 };
  return { value: item.uuid, label: text(item.actor ? "product.own" : "product.bought", { name, price }) };
}

function basePicker(craftState: CraftState, enchantment: Enchantment): Control | undefined {
  const { env, lead, jobInput, source } = craftState;
  if (enchantment.goesOn === "itself") return undefined;
  const isSold = enchantment.goesOn === "any";
  const listed = enchantment.bases.flatMap((uuid) => env.world.peek(uuid) ?? []);
  const inWorld = isSold
    ? env.world.worldItems().filter((item) => env.system.facts(item)?.price && !isPacked(env, item))
    : [];
  const fitting = [...actorOf(env, lead).items, ...inWorld, ...listed].filter((item) =>
    takes(craftState, enchantment, item),
  );
  const onto = source?.made?.enchanting?.base.uuid;
  const options = distinct(env, onto, fitting).map((item) => baseOption(env, item));
  const none = enchantment.without ?? text("product.choose");
  return {
    ...picker("onto", { ...craftState, jobInput: { ...jobInput, onto } }, none, options),
    hint: text("product.dropBase"),
  };
}

function removalPicker(craftState: CraftState, enchantment: Enchantment): Control | undefined {
  const { env, lead } = craftState;
  const options = actorOf(env, lead)
    .items.filter((item) => !env.system.facts(item)?.disguise && enchantment.removal?.(item))
    .map((item) => {
      const { name } = faceOf(env, item);
      return {
        value: item.uuid,
        label: enchantment.removal?.(item)?.usesUp ? text("product.runestone", { name }) : name,
      };
    });
  return options.length ? picker("from", craftState, text("product.newRune"), options) : undefined;
}

function blueprintPicker({ env, user, lead }: CraftState, source: SourceItem): Control | undefined {
  const known = underEachBlueprint(env, user, lead, source);
  const options = known.flatMap(({ key, blueprint }) => (blueprint ? { value: key, label: labelOf(blueprint) } : []));
  return options.length > 1
    ? select(`${CRAFT_PREFIX}blueprint`, text("blueprint.button"), options, source.key)
    : undefined;
}

export function productPickers(craftState: CraftState): Control[] {
  const { env, jobInput, source } = craftState;
  if (!source || jobInput.task !== "craft") return [];
  const all = enchantmentsOf(env, source.item);
  const chosen = enchantmentNamed(all, jobInput.enchantment);
  const names = all.map(({ name }) => ({ value: name, label: name }));
  return present<Control>(
    blueprintPicker(craftState, source),
    spellPicker(craftState, source.item),
    levelPicker(craftState, source),
    all.length > 1 && select(`${CRAFT_PREFIX}enchantment`, text("product.enchantment"), names, chosen?.name ?? ""),
    chosen && basePicker(craftState, chosen),
    chosen && removalPicker(craftState, chosen),
  );
}

import type { Json, Values } from "../../core/json";
import { stringAt, valueAt, withValues } from "../../core/paths";
import { text, type Text } from "../../core/text";
import { effectsOf } from "../../ledger/effects";
import type { Enchantment, Etching, Lookup, Placing } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { asList, asRecord, asString, derived, stored } from "../common/read";
import { changesOf, isTimed, withNamesFilledIn } from "./enchantments";
import { facts, isPhysical } from "./items";
import { basesOf, fits, meetsRestrictions } from "./template-fit";

// The magic weapons and armour of 2024 are templates: an Enchant activity lists effects, each with its riders.

interface Profile {
  activity: Values;
  effect: Values;
  riders: Record<"activity" | "effect" | "item", string[]>;
}

const DEPENDS_ON = "flags.dnd5e.dependentOn";

const MAGIC_KEYS = /^system\.(rarity|rarities|(armor\.)?magicalBonus)$/;

const activitiesOf = (item: ItemData) => asRecord(stored(item, "activities")) as Record<string, Values>;

const effectOf = (item: ItemData, id: unknown): Values | undefined =>
  effectsOf(item.source).find(({ _id }) => _id === id);

function valueSet(effect: Values, key: RegExp): string | undefined {
  const change = changesOf(effect).find((one) => key.test(asString(one.key)));
  return change && String(change.value);
}

const makesMagic = ({ effect }: Profile): boolean =>
  changesOf(effect).some(({ key, value }) => MAGIC_KEYS.test(asString(key)) || [value].flat().includes("mgc"));

/** An oil is used up, and a flame is the item's own doing. */
const isUsedInPlay = (activity: Values): boolean =>
  valueAt(activity, "enchant.self") === true || asList(valueAt(activity, "consumption.targets")).length > 0;

function lastingProfiles(item: ItemData): Profile[] {
  const activities = Object.values(activitiesOf(item)).filter((one) => one.type === "enchant" && !isUsedInPlay(one));
  return activities.flatMap((activity) =>
    asList(activity.effects).flatMap((listed) => {
      const effect = effectOf(item, valueAt(listed, "_id"));
      const ids = (kind: string): string[] => asList(valueAt(listed, `riders.${kind}`)).map(String);
      const riders = { activity: ids("activity"), effect: ids("effect"), item: ids("item") };
      return effect && !isTimed(effect) ? { activity, effect, riders } : [];
    }),
  );
}

/** Where none makes an item magical, those that the item takes itself are its variants: a dragon scale's colour. */
export function profilesOf(item: ItemData): { profiles: Profile[]; areVariants: boolean } {
  const all = isPhysical(item.source.type) ? lastingProfiles(item) : [];
  const magic = all.filter(makesMagic);
  if (magic.length) return { profiles: magic, areVariants: false };
  const isOwn = ({ activity }: Profile): boolean =>
    Boolean(valueAt(activity, "restrictions.type")) && meetsRestrictions(activity, item);
  return { profiles: all.filter(isOwn), areVariants: true };
}

/** A copy needs an id that its new item does not have, and many activities share one. */
const idFrom = ({ effect }: Profile, kind: string, place: number): string =>
  `${asString(effect._id).slice(0, 13)}${kind}${place.toString(36).padStart(2, "0")}`;

function etchingOf(template: ItemData, profile: Profile, id: string, base: ItemData): Etching {
  const { activity, effect, riders } = profile;
  const origin = `${template.uuid}.Activity.${asString(activity._id)}`;
  const activities = riders.activity
    .flatMap<Values>((rider) => activitiesOf(template)[rider] ?? [])
    .map((rider, place) => withValues(rider, { _id: idFrom(profile, "A", place), [DEPENDS_ON]: id }));
  // An activity lists its own effects by id, so those keep theirs.
  const listed = new Set(activities.flatMap((rider) => asList(rider.effects).map((one) => valueAt(one, "_id"))));
  const ofActivities = [...listed].flatMap<Values>((one) =>
    effectOf(base, one) ? [] : (effectOf(template, one) ?? []),
  );
  const ofProfile = riders.effect
    .flatMap<Values>((rider) => effectOf(template, rider) ?? [])
    .map((rider, place) => withValues(rider, { _id: idFrom(profile, "E", place), origin }));
  const applied = { _id: id, origin, disabled: false, "flags.dnd5e.enchantmentProfile": asString(effect._id) };
  return {
    fields: Object.fromEntries(activities.map((rider) => [`system.activities.${asString(rider._id)}`, rider])),
    effects: [
      withValues(withNamesFilledIn(effect), applied),
      ...[...ofActivities, ...ofProfile].map((rider) => withValues(rider, { [DEPENDS_ON]: id })),
    ],
    requires: { type: base.source.type, "system.type.value": (stored(base, "type.value") ?? null) as Json },
  };
}

function misfitOf(world: Lookup, template: ItemData, { activity, effect }: Profile, base: ItemData): Text | undefined {
  const names = { name: base.name ?? base.source.name, enchantment: asString(effect.name) };
  const isMagic = asList(derived(base, "properties")).includes("mgc") || Boolean(derived(base, "rarity"));
  if (!fits(world, template, activity, base) || profilesOf(base).profiles.some(makesMagic))
    return text("product.misfit", names);
  if (isMagic && !valueAt(activity, "restrictions.allowMagical")) return text("product.alreadyMagic", names);
  return effectOf(base, effect._id) && text("product.alreadyHas", names);
}

function baseFact({ base, supplied }: Placing): Values {
  return {
    name: base.source.name,
    price: facts(base)?.price ?? 0,
    supplied,
    type: base.source.type,
    subtype: asString(stored(base, "type.value")),
    baseItem: asString(stored(base, "type.baseItem")),
    identifier: asString(stored(base, "identifier")),
  };
}

function enchantmentOf(world: Lookup, template: ItemData, profile: Profile, isVariant: boolean): Enchantment {
  const { effect, riders } = profile;
  const name = asString(effect.name);
  const id = isVariant ? idFrom(profile, "V", 0) : asString(effect._id);
  const rarity = valueSet(effect, /^system\.rarit(y|ies)$/) ?? null;
  const spells = riders.activity.flatMap((rider) => stringAt(activitiesOf(template)[rider], "spell.uuid") ?? []);
  const link = `.ActiveEffect.${id}`;
  return {
    name,
    goesOn: isVariant ? "itself" : "any",
    bases: isVariant ? [] : basesOf(world, template),
    misfit: ({ base }) => (isVariant ? undefined : misfitOf(world, template, profile, base)),
    price: () =>
      isVariant ? 0 : Number(valueSet(effect, /^system\.price\.value$/)) || (facts(template)?.price ?? null),
    etching: ({ base }) => etchingOf(template, profile, id, base),
    riders: { uuids: riders.item, links: { [DEPENDS_ON]: link, "flags.dnd5e.enchantment.origin": link } },
    facts: (placing) => ({ enchantment: { name, rarity, spells }, base: isVariant ? null : baseFact(placing) }),
  };
}

export function enchantments(world: Lookup, item: ItemData): Enchantment[] {
  const { profiles, areVariants } = profilesOf(item);
  return profiles.map((profile) => enchantmentOf(world, item, profile, areVariants));
}

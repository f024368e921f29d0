import { isRecord, type Values } from "../../core/json";
import { stringAt, valueAt, withValues } from "../../core/paths";
import { text, type Text } from "../../core/text";
import { effectsOf } from "../../ledger/effects";
import type { Enchantment, Etching, Lookup } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { asList, asString } from "../common/read";
import { changesOf, isTimed, valueSet, withNamesFilledIn } from "./enchantments";
import { activitiesOf, activityFields, baseFact, DEPENDS_ON, isMagic, sameKindAs } from "./etching";
import { facts, isPhysical, unstacked } from "./items";
import { basesOf, fits, meetsRestrictions } from "./template-fit";
import { appliedFrom, currentEffect, RARITY_KEY } from "./versions";
import { asEnchantment } from "./whole-items";

// The magic weapons and armour of 2024 are templates: an Enchant activity lists effects, each with its riders.

interface Profile {
  activity: Values;
  effect: Values;
  riders: Record<"activity" | "effect" | "item", string[]>;
}

const MAGIC_KEYS = /^system\.(rarity|rarities|(armor\.)?magicalBonus)$/;

const effectOf = (item: ItemData, id: unknown): Values | undefined =>
  effectsOf(item.source).find(({ _id }) => _id === id);

/** By UUID. In version 6 an activity may name an effect in a compendium, and not hold it. */
const listedEffects = new Map<string, Values>();

export async function loadProfiles(item: ItemData): Promise<void> {
  const listed = Object.values(activitiesOf(item)).flatMap(({ type, effects }) =>
    type === "enchant" ? asList(effects) : [],
  );
  for (const uuid of listed.flatMap((one) => stringAt(one, "uuid") || [])) {
    const source = valueAt(await fromUuid(uuid), "_source");
    if (isRecord(source)) listedEffects.set(uuid, source as Values);
  }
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
      const effect = listedEffects.get(stringAt(listed, "uuid") ?? "") ?? effectOf(item, valueAt(listed, "_id"));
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
  const applied = { _id: id, ...appliedFrom(origin, asString(effect._id)) };
  return {
    fields: { ...activityFields(activities), ...unstacked(base.source) },
    effects: [
      currentEffect(withValues(withNamesFilledIn(effect), applied)),
      ...[...ofActivities, ...ofProfile].map((rider) => withValues(rider, { [DEPENDS_ON]: id })),
    ],
    requires: sameKindAs(base),
  };
}

function misfitOf(world: Lookup, template: ItemData, { activity, effect }: Profile, base: ItemData): Text | undefined {
  const names = { name: base.name ?? base.source.name, enchantment: asString(effect.name) };
  if (!fits(world, template, activity, base) || profilesOf(base).profiles.some(makesMagic))
    return text("product.misfit", names);
  if (isMagic(base) && !valueAt(activity, "restrictions.allowMagical")) return text("product.alreadyMagic", names);
  return effectOf(base, effect._id) && text("product.alreadyHas", names);
}

function enchantmentOf(world: Lookup, template: ItemData, profile: Profile, isVariant: boolean): Enchantment {
  const { effect, riders } = profile;
  const name = asString(effect.name);
  const id = isVariant ? idFrom(profile, "V", 0) : asString(effect._id);
  const rarity = valueSet(effect, RARITY_KEY) ?? null;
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
  return profiles.length
    ? profiles.map((profile) => enchantmentOf(world, item, profile, areVariants))
    : asEnchantment(item);
}

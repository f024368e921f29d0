import type { HostEffect } from "../../client/effects";
import type { HostItem } from "../../client/items";
import { fromUuid } from "../../client/uuids";
import { dataAt, expand, listAt, randomID, type Data, type Source } from "../../common/data";
import { merge } from "../../common/merge";
import { canEnchant } from "./enchantments";
import { activitiesOf } from "./prepare";
import { isVersion6 } from "./version";

const copyWith = (source: Data, changes: Data): Data => merge(structuredClone(source), expand(changes));

function profilesOf(template: HostItem) {
  return activitiesOf(template)
    .filter(({ type }) => type === "enchant")
    .flatMap((activity) =>
      listAt(activity, "effects").flatMap((profile) => {
        const effect = template.effects.get(profile._id);
        return effect ? [{ activity, profile, effect }] : [];
      }),
    );
}

export const enchantmentsOf = (template: HostItem): string[] => profilesOf(template).map(({ effect }) => effect.name);

/** The activities, effects and items that come with an enchantment, each marked as depending on it. */
async function addRiders(template: HostItem, profile: Source, item: HostItem, enchantment: HostEffect): Promise<void> {
  const riders = (kind: string) => listAt<string>(profile, `riders.${kind}`);
  const dependent = { "flags.dnd5e.dependentOn": enchantment.id };
  for (const id of riders("activity")) {
    const activity = copyWith(dataAt(template._source, `system.activities.${id}`), { ...dependent, _id: randomID() });
    await item.update({ [`system.activities.${String(activity._id)}`]: activity });
  }
  const effects = template.effects.filter(({ id }) => riders("effect").includes(id));
  const copies = effects.map(({ _source }) => copyWith(_source, { ...dependent, origin: enchantment.origin }));
  await item.createEmbeddedDocuments("ActiveEffect", copies);
  for (const uuid of riders("item")) {
    const rider = await fromUuid(item.host, uuid);
    const marks = { "flags.dnd5e.dependentOn": enchantment.uuid, "_stats.compendiumSource": uuid };
    if (rider) await item.actor?.createEmbeddedDocuments("Item", [copyWith(rider._source, marks)]);
  }
}

/** As dropping an item on the card of a template's Enchant activity. The effect keeps the template's id. */
export async function enchant(template: HostItem, item: HostItem, name?: string): Promise<HostEffect | undefined> {
  const chosen = profilesOf(template).find(({ effect }) => name === undefined || effect.name === name);
  if (!chosen) throw new Error(`${template.name} has no such enchantment.`);
  const { activity, profile, effect } = chosen;
  if (!canEnchant(activity, item)) throw new Error(`${effect.name} cannot be applied to ${item.name}.`);
  const applied = isVersion6(item.host)
    ? { transfer: true, "system.origin": { activity: activity.uuid, profile: effect.id } }
    : { origin: activity.uuid, "flags.dnd5e.enchantmentProfile": effect.id };
  const data = copyWith(effect._source, applied);
  if (!item.host.hooks.call("dnd5e.preApplyEnchantment", item, data, { activity })) return undefined;
  const [enchantment] = await item.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true, keepOrigin: true });
  if (enchantment) await addRiders(template, profile, item, enchantment);
  item.host.hooks.callAll("dnd5e.applyEnchantment", item, enchantment, { activity });
  return enchantment;
}

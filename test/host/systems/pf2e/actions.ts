import type { HostActor } from "../../client/actors";
import type { HostItem } from "../../client/items";
import { HostMessage, postMessage } from "../../client/messages";
import type { HostRoll } from "../../client/roll";
import { getProperty, listAt, numberAt, textAt, type Data } from "../../common/data";
import { escapeHTML } from "../../common/html";
import { addGetters, ownerOf, type Actions, type AttackOptions, type Damage } from "../system";

export const PHYSICAL_DAMAGE = ["slashing", "piercing", "bludgeoning"];
const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"];

const originOf = (item: HostItem) => ({ actor: item.actor?.uuid, uuid: item.uuid, type: item.type });
const traitsOf = (item: HostItem) => listAt<string>(item.system, "traits.value");
const isThrown = (item: HostItem, thrown = false) =>
  traitsOf(item).some((trait) => trait === "thrown" || (thrown && trait.startsWith("thrown-")));

function rollOptions(item: HostItem, thrown: boolean): string[] {
  const type = textAt(item.system, "damage.damageType");
  return [
    `item:id:${item.id}`,
    `item:type:${item.type}`,
    `item:category:${textAt(item.system, "category")}`,
    item.system.range || thrown ? "item:ranged" : "item:melee",
    ...(thrown ? ["item:thrown"] : []),
    `item:damage:type:${type}`,
    `item:damage:category:${PHYSICAL_DAMAGE.includes(type) ? "physical" : "energy"}`,
    ...traitsOf(item).map((trait) => `item:trait:${trait}`),
  ];
}

function tokenOf(actor: HostActor): string | undefined {
  return actor.host.scenes.contents.flatMap(({ tokens }) => tokens.filter((token) => token.actor === actor))[0]?.uuid;
}

/** A strike has one target, however many are marked. */
function postStrike(item: HostItem, roll: HostRoll, { targets = [], thrown }: AttackOptions, context: Data) {
  const actor = ownerOf(item);
  const [target] = targets;
  const pf2e = {
    origin: originOf(item),
    context: {
      ...context,
      actor: actor.id,
      origin: { actor: actor.uuid, token: tokenOf(actor) },
      target: target ? { actor: target.uuid, token: tokenOf(target) } : null,
      options: rollOptions(item, isThrown(item, thrown)),
    },
  };
  const flavor = `${escapeHTML(item.name)}: ${context.type === "attack-roll" ? "Strike" : "Damage"}`;
  return postMessage(item.host, actor, { flavor, rolls: [roll], flags: { [item.host.system.id]: pf2e } });
}

function weaponOwner(item: HostItem): HostActor {
  if (item.type !== "weapon") throw new Error(`${item.name} is not a weapon.`);
  return ownerOf(item);
}

async function attack(item: HostItem, options: AttackOptions = {}): Promise<HostMessage | undefined> {
  const actor = weaponOwner(item);
  const thrown = isThrown(item, options.thrown);
  const attribute = numberAt(actor.system, `abilities.${item.system.range || thrown ? "dex" : "str"}.mod`);
  const bonus = attribute + numberAt(actor.system, "details.level.value") + 2;
  // Ammunition is spent before the roll. A thrown weapon stays in the inventory, unless it is consumable.
  const ammunition = actor.items.get(textAt(item.system, "selectedAmmoId"));
  await ammunition?.update({ "system.quantity": numberAt(ammunition.system, "quantity") - 1 });
  const roll = await new item.host.Roll(`1d20 + ${bonus}`, {}, { type: "attack-roll" }).evaluate();

  const dc = numberAt(options.targets?.[0]?.system, "attributes.ac.value", NaN);
  const margin = Number(roll.total) - dc;
  const face = roll.dice[0]?.results[0]?.result;
  const degree = [-9, 0, 10].filter((step) => margin >= step).length + Number(face === 20) - Number(face === 1);
  const outcome = Number.isNaN(dc) ? null : OUTCOMES[Math.max(0, Math.min(3, degree))];
  const altUsage = thrown && !item.system.range ? "thrown" : null;
  const context = { type: "attack-roll", outcome, altUsage, dc: outcome && { value: dc } };
  const message = await postStrike(item, roll, options, context);
  const left = numberAt(item.system, "quantity") - 1;
  if (traitsOf(item).includes("consumable") && left >= 0) await item.update({ "system.quantity": left });
  return message;
}

async function rollDamage(item: HostItem, options: AttackOptions = {}): Promise<HostMessage | undefined> {
  const strength = numberAt(weaponOwner(item).system, "abilities.str.mod");
  const dice = `${numberAt(item.system, "damage.dice", 1)}${textAt(item.system, "damage.die") || "d4"}`;
  const formula = item.system.range ? dice : `${dice} + ${strength}`;
  const damageType = textAt(item.system, "damage.damageType");
  const roll = await new item.host.Roll(formula, {}, { damageType }).evaluate();
  return postStrike(item, roll, options, { type: "damage-roll", sourceType: "attack", outcome: "success" });
}

async function use(item: HostItem, options?: AttackOptions): Promise<HostMessage | undefined> {
  if (item.type === "weapon") return attack(item, options);
  const content = `<p>Uses <strong>${escapeHTML(item.name)}</strong>.</p>`;
  const message = await postMessage(item.host, ownerOf(item), {
    content,
    flags: { [item.host.system.id]: { origin: originOf(item) } },
  });
  const left = numberAt(item.system, "quantity") - 1;
  if (item.type === "consumable") await (left > 0 ? item.update({ "system.quantity": left }) : item.delete());
  return message;
}

function lossOf(target: HostActor, amount: number, type: string): number {
  if (type === "healing") return -amount;
  const applies = (entry: Data) => entry.type === type || (entry.type === "physical" && PHYSICAL_DAMAGE.includes(type));
  return Math.max(0, amount - numberAt(listAt(target.system, "attributes.resistances").find(applies), "value"));
}

/** The message tells only what was lost, after resistance. */
async function takeDamage(target: HostActor, damage: Damage): Promise<void> {
  const roll = damage instanceof HostMessage ? damage.rolls[0] : undefined;
  const { amount, type } =
    damage instanceof HostMessage ? { amount: roll?.total ?? 0, type: textAt(roll?.options, "damageType") } : damage;
  const loss = lossOf(target, amount, type);
  const hp = (key: string) => numberAt(target.system, `attributes.hp.${key}`);
  const temp = Math.min(hp("temp"), Math.max(0, loss));
  const value = Math.max(hp("value") - hp("max"), Math.min(hp("value"), loss - temp));
  const updates = Object.entries({ temp, value })
    .filter(([, lost]) => lost !== 0)
    .map(([key, lost]) => ({ path: `system.attributes.hp.${key}`, value: lost }));
  const hitPoints = { temp: hp("temp") - temp, value: hp("value") - value };
  await target.update({ "system.attributes.hp": hitPoints }, { damageTaken: loss });

  const from = damage instanceof HostMessage ? damage.flags[target.host.system.id] : undefined;
  const pf2e = {
    appliedDamage: loss ? { uuid: target.uuid, isHealing: loss < 0, shield: null, persistent: [], updates } : null,
    context: {
      type: "damage-taken",
      domains: [loss < 0 ? "healing-received" : "damage-received"],
      options: listAt(from, "context.options"),
    },
    origin: getProperty(from, "origin"),
  };
  const content = `<p>${loss < 0 ? `Is healed for ${-loss}` : `Takes ${loss} damage`}.</p>`;
  await postMessage(target.host, target, { content, flags: { [target.host.system.id]: pf2e } });
}

export function extendRoll(roll: HostRoll): void {
  const type = textAt(roll.options, "damageType");
  const category = PHYSICAL_DAMAGE.includes(type) ? "physical" : "energy";
  if (type) addGetters(roll, { instances: () => [{ type, category, total: roll.total, persistent: false }] });
}

export const actions: Actions = {
  use,
  attack,
  rollDamage,
  async applyDamage(targets, damage) {
    for (const target of targets) await takeDamage(target, damage);
  },
};

import type { HostActor } from "../../client/actors";
import type { Client } from "../../client/client";
import type { HostItem } from "../../client/items";
import { postMessage, type HostMessage } from "../../client/messages";
import type { HostRoll } from "../../client/roll";
import { capitalize, dataAt, getProperty, listAt, numberAt, setProperty, textAt, type Data } from "../../common/data";
import { escapeHTML } from "../../common/html";
import { addGetters, ownerOf, type AttackOptions } from "../system";
import { bonusAt, hasProperty, type Activity } from "./prepare";
import { isVersion6 } from "./version";

export function messageFlags({ id, uuid, type, item }: Activity, targets: HostActor[] = []): Data {
  return {
    activity: { type, id, uuid },
    item: { type: item.type, id: item.id, uuid: item.uuid },
    targets: targets.map((actor) => ({
      name: actor.token?.name ?? actor.name,
      img: actor.img,
      uuid: actor.uuid,
      ac: getProperty(actor.system, "attributes.ac.value") ?? null,
    })),
  };
}

/** Version 6 has types of message, where 5.3 has flags. */
export function messageData(host: Client, dnd5e: Data): Data {
  if (!isVersion6(host)) return { flags: { dnd5e } };
  const { activity, item, targets, originatingMessage: origin = null } = dnd5e;
  return { type: textAt(dnd5e, "roll.type") || "usage", system: { activity, item, targets, origin } };
}

export function extendRoll(roll: HostRoll): void {
  const face = () => roll.dice[0]?.results.find(({ active }) => active)?.result;
  const target = () => numberAt(roll.options, "target", NaN);
  if (roll.options.rollType !== "attack")
    return addGetters(roll, { isCritical: () => roll.options.isCritical === true });
  addGetters(roll, {
    isCritical: () => face() === 20,
    isFumble: () => face() === 1,
    isSuccess: () => Number(roll.total) >= target(),
    isFailure: () => Number(roll.total) < target(),
  });
}

interface RollPlan {
  type: "attack" | "damage" | "healing";
  hookNames: string[];
  config?: Data;
  rolls: { formula: string; options: Data }[];
  /** Further fields of `flags.dnd5e`, by path. */
  flags: Data;
  /** False when the caller puts the rolls in a message of its own. */
  create?: boolean;
}

/** The steps that every roll shares: vetoes before and after configuration, the dice, then the message. */
async function rollAndPost(subject: Activity, plan: RollPlan): Promise<{ rolls: HostRoll[]; posted?: HostMessage }> {
  const { host } = subject.item;
  const hookNames = [...plan.hookNames, ""];
  const config = { ...plan.config, subject, hookNames, rolls: plan.rolls.map(({ options }) => ({ options })) };
  const dnd5e = { messageType: "roll", roll: { type: plan.type } };
  for (const [path, value] of Object.entries(plan.flags)) setProperty(dnd5e, path, value);
  const flavor = `${escapeHTML(subject.item.name)} - ${capitalize(plan.type)} Roll`;
  const [dialog, message] = [
    { configure: false },
    { create: plan.create ?? true, data: { flavor, ...messageData(host, dnd5e) } },
  ];
  const names = hookNames.map(capitalize);

  const before = names.flatMap((name) => [`dnd5e.preRoll${name}`, `dnd5e.preRoll${name}V2`]);
  if (!before.every((hook) => host.hooks.call(hook, config, dialog, message))) return { rolls: [] };
  const rolls = plan.rolls.map(
    ({ formula, options }) => new host.Roll(formula, {}, { ...options, rollType: plan.type }),
  );
  rolls.forEach(extendRoll);
  const after = names.map((name) => `dnd5e.post${name}RollConfiguration`);
  if (!after.every((hook) => host.hooks.call(hook, rolls, config, dialog, message))) return { rolls: [] };

  for (const roll of rolls) await roll.evaluate();
  const posted = message.create ? await postMessage(host, subject.actor, { ...message.data, rolls }) : undefined;
  for (const roll of rolls) Object.assign(roll, { parent: posted });
  return { rolls, posted };
}

function modifierOf(item: HostItem): number {
  const of = (ability: string) => numberAt(item.actor?.system, `abilities.${ability}.mod`);
  const usual = item.system.attackType === "ranged" ? of("dex") : of("str");
  const magic = item.system.magicAvailable ? bonusAt(item.system, "magicalBonus") : 0;
  return (hasProperty(item, "fin") ? Math.max(of("str"), of("dex")) : usual) + magic;
}

const plus = (formula: string, bonus: number) =>
  bonus ? `${formula} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : formula;

function attackModeOf(item: HostItem, thrown = false): string | undefined {
  if (item.type !== "weapon") return undefined;
  if (hasProperty(item, "thr") && (thrown || item.system.attackType === "ranged")) return "thrown";
  return hasProperty(item, "two") ? "twoHanded" : "oneHanded";
}

function ammunitionFor(item: HostItem): HostItem | undefined {
  if (!hasProperty(item, "amm")) return undefined;
  const wanted = textAt(item.system, "ammunition.type");
  return item.actor?.items.find(
    ({ system }) => textAt(system, "type.value") === "ammo" && (!wanted || textAt(system, "type.subtype") === wanted),
  );
}

function spendingOf(item: HostItem, ammunition: HostItem | undefined, attackMode: string | undefined) {
  const spent = ammunition ?? (attackMode === "thrown" ? item : undefined);
  if (!spent || hasProperty(spent, "ret")) return null;
  const quantity = Math.max(0, numberAt(spent.system, "quantity") - 1);
  const destroy = quantity === 0 && getProperty(spent.system, "uses.autoDestroy") === true;
  return { id: spent.id, quantity, ...(ammunition && { destroy }) };
}

export async function rollAttack(subject: Activity, { targets, thrown }: AttackOptions, card?: HostMessage) {
  const { item } = subject;
  const actor = ownerOf(item);
  const { hooks } = item.host;
  if (item.system.quantity === 0) item.host.notify("warn", `No ${escapeHTML(item.name)} is left.`);
  const ammunition = ammunitionFor(item);
  const choices = { attackMode: attackModeOf(item, thrown), ammunition: ammunition?.id };
  const target = targets?.length === 1 ? getProperty(targets[0]?.system, "attributes.ac.value") : undefined;
  const bonus = modifierOf(item) + numberAt(actor.system, "attributes.prof") + bonusAt(subject, "attack.bonus");
  const formula = plus("1d20", bonus);
  const { rolls, posted } = await rollAndPost(subject, {
    type: "attack",
    hookNames: ["attack", "d20Test"],
    config: { ...choices, target },
    rolls: [{ formula, options: { ...choices, target, criticalSuccess: 20, criticalFailure: 1 } }],
    flags: { ...messageFlags(subject, targets), roll: { type: "attack", ...choices }, originatingMessage: card?.id },
  });
  if (!rolls.length) return undefined;

  const ammoUpdate = spendingOf(item, ammunition, choices.attackMode);
  if (choices.attackMode && actor.items.has(item.id)) await item.setFlag("dnd5e", `last.${subject.id}`, choices);
  for (const hook of ["dnd5e.rollAttack", "dnd5e.rollAttackV2"]) hooks.callAll(hook, rolls, { subject, ammoUpdate });
  if (ammoUpdate?.destroy) await actor.deleteEmbeddedDocuments("Item", [ammoUpdate.id]);
  else if (ammoUpdate) await actor.items.get(ammoUpdate.id)?.update({ "system.quantity": ammoUpdate.quantity });
  hooks.callAll("dnd5e.postRollAttack", rolls, { subject });
  return posted;
}

function damageParts(subject: Activity): RollPlan["rolls"] {
  const { item } = subject;
  const base = item.type === "weapon" ? [dataAt(item.system, "damage.base")] : [];
  const parts = subject.type === "heal" ? [dataAt(subject, "healing")] : [...base, ...listAt(subject, "damage.parts")];
  const properties = ["mgc", "ada", "sil"].filter((key) => hasProperty(item, key));
  return parts.map((part) => {
    const dice = part.denomination ? `${numberAt(part, "number", 1)}d${numberAt(part, "denomination")}` : "1";
    const types = listAt<string>(part, "types");
    const ofItem = bonusAt(item.system, isVersion6(item.host) ? "damage.bonus" : "damageBonus");
    const bonus = numberAt(part, "bonus") + (part === base[0] ? modifierOf(item) + ofItem : 0);
    return { formula: plus(dice, bonus), options: { type: types[0], types, properties } };
  });
}

export async function rollDamageParts(subject: Activity, { targets, thrown }: AttackOptions, create: boolean) {
  const { item } = subject;
  const { rolls, posted } = await rollAndPost(subject, {
    type: subject.type === "heal" ? "healing" : "damage",
    hookNames: ["damage"],
    config: { attackMode: attackModeOf(item, thrown) },
    rolls: damageParts(subject),
    flags: messageFlags(subject, targets),
    create,
  });
  if (!rolls.length) return { rolls };
  const types = Object.fromEntries(rolls.map((roll, index) => [index, roll.options.type]));
  if (ownerOf(item).items.has(item.id)) await item.setFlag("dnd5e", `last.${subject.id}.damageType`, types);
  for (const hook of ["dnd5e.rollDamage", "dnd5e.rollDamageV2"]) item.host.hooks.callAll(hook, rolls, { subject });
  return { rolls, posted };
}

export async function rollDamage(subject: Activity, options: AttackOptions): Promise<HostMessage | undefined> {
  return (await rollDamageParts(subject, options, true)).posted;
}

import { stringAt, valueAt } from "../../core/paths";
import type { CombatListener } from "../../model/ports/adapter";
import { asList, asNumber, asRecord, asString, isPhysicalDamage, messageBefore, stored } from "../common/read";
import { kindOf } from "./items";
import { systemId } from "./starfinder";

type Message = FoundryMessage & { actor?: FoundryActor | null };

const UNARMED = "item:category:unarmed";

const flag = (message: Message, path: string) => valueAt(message.flags, `${systemId()}.${path}`);

const hasOption = (message: Message, option: string) => asList(flag(message, "context.options")).includes(option);

/** Undefined for fists, spells and a monster's attacks, which are not gear. */
function weaponOf(message: Message | undefined): FoundryItem | undefined {
  const uuid = message && flag(message, "origin.uuid");
  return message?.actor?.items.find((item) => item.uuid === uuid && item.type === "weapon");
}

function reachOf(message: Message): string {
  const weapon = weaponOf(message);
  const usage = asString(flag(message, "context.altUsage"));
  if (usage || hasOption(message, "item:melee")) return usage || "melee";
  if (hasOption(message, "item:thrown")) return "thrown";
  return weapon && !hasOption(message, "item:ranged") ? kindOf("weapon", { source: weapon._source }) : "ranged";
}

/** Reports that wait, by weapon, for the system to take a thrown unit off its stack. */
type InFlight = Map<string, () => void>;

/** The dice have been rolled by now, so an attack with an unfit weapon is reported like any other. */
function reportWeapon(message: Message, weapon: FoundryItem, listener: CombatListener, inFlight: InFlight): void {
  const reach = reachOf(message);
  const attack = message.id ?? "";
  // A reroll is the same shot again.
  if (reach === "melee" || flag(message, "context.isReroll")) return listener.wielded?.(weapon.uuid, attack);
  const data = { source: weapon._source };
  const spent = asList(stored(data, "traits.value")).includes("consumable") && !!stored(data, "quantity");
  const report = () =>
    listener.happened(weapon.uuid, { kind: reach === "thrown" ? reach : "fired" }, { spent, attack });
  // The card comes before the system lowers the quantity.
  if (spent) inFlight.set(weapon.uuid, report);
  else report();
}

const originOf = (message: Message): string | undefined => stringAt(message.flags, `${systemId()}.origin.uuid`);

function attacked(message: Message, listener: CombatListener, inFlight: InFlight): void {
  const weapon = weaponOf(message);
  if (weapon) reportWeapon(message, weapon, listener, inFlight);
  const target = asString(flag(message, "context.target.actor"));
  if (target && /uccess$/.test(asString(flag(message, "context.outcome")))) {
    listener.threatened(target, reachOf(message) === "melee", { attack: message.id ?? "", weapon: originOf(message) });
  }
}

/** The card of damage taken holds only what got through, so the damage comes from the roll before it. */
function damaged(message: Message, listener: CombatListener, blunted: WeakSet<Message>): void {
  if (flag(message, "appliedDamage.isHealing")) return;
  if (asList(flag(message, "context.domains")).includes("healing-received")) return;
  const origin = originOf(message);
  if (message.actor) listener.damaged?.(message.actor.uuid, origin);
  const unarmed = hasOption(message, UNARMED);
  const roll: Message | undefined = messageBefore(
    message,
    (earlier) =>
      flag(earlier, "context.type") === "damage-roll" &&
      // A bare fist leaves no origin.
      (origin ? flag(earlier, "origin.uuid") === origin : unarmed && hasOption(earlier, UNARMED)),
  );
  if (!roll) return;
  const physical = asList(valueAt(roll.rolls[0], "instances"))
    .map(asRecord)
    .reduce((sum, part) => sum + (isPhysicalDamage(part.type) && !part.persistent ? asNumber(part.total) : 0), 0);
  if (physical > 0 && message.actor) listener.struck(message.actor.uuid, physical);

  if (flag(message, "appliedDamage") || reachOf(roll) !== "melee" || blunted.has(roll)) return;
  blunted.add(roll);
  const weapon = weaponOf(roll);
  if (unarmed && roll.actor) listener.recoiled(roll.actor.uuid);
  else if (weapon) listener.happened(weapon.uuid, { kind: "glanced" });
}

export function watchCombat(listener: CombatListener): void {
  const blunted = new WeakSet<Message>();
  const inFlight: InFlight = new Map();
  Hooks.on("updateItem", ({ uuid }, changes) => {
    if (valueAt(changes, "system.quantity") === undefined) return;
    inFlight.get(uuid)?.();
    inFlight.delete(uuid);
  });
  // Every tab of a user hears of that user's message, but only the tab that sent it saw it beforehand.
  let sent = 0;
  Hooks.on("preCreateChatMessage", () => {
    sent++;
  });
  Hooks.on("createChatMessage", (message: Message, _: unknown, userId: string) => {
    if (userId !== game.user.id || !sent) return;
    sent--;
    const type = flag(message, "context.type");
    if (type === "attack-roll") attacked(message, listener, inFlight);
    if (type === "damage-taken") damaged(message, listener, blunted);
  });
}

import { notify, whisperCard } from "../../foundry/chat";
import { dice } from "../../foundry/dice";
import { findDocument, itemData } from "../../foundry/documents";
import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import { flagOf, valueAt, withValues } from "../../ledger/paths";
import { text, type Json, type Values } from "../../rules/text";
import type { CombatListener } from "../../workshop/adapter";
import { fatigueOf } from "../../workshop/crafter/record";
import type { Env } from "../../workshop/env";
import { unusable } from "../../workshop/items/condition";
import { keepersOf } from "../../workshop/users";
import { atCombatStart, parriesOf, poolOf } from "../../workshop/wear/defence";
import { isTriggered, recoils, struckItems, type Trigger } from "../../workshop/wear/triggers";
import type { ItemData } from "../../workshop/world";
import { act } from "../kit/act";

function itemAt(uuid: string): ItemData | undefined {
  const found = findDocument(uuid);
  return found?.documentName === "Item" ? itemData(found as FoundryItem) : undefined;
}

function offer(env: Env, actor: string, kind: "wear" | "parry", input: Values): void {
  const title = text(kind === "wear" ? "wear.title.offer" : "parry.offer", {
    name: env.world.actor(actor)?.name ?? "",
  });
  void whisperCard({ actor, title, lines: [], offer: { kind, input } }, keepersOf(env, actor));
}

/** Someone who applies damage may not own the attacker, and then only points the check out to those who do. */
function report(env: Env, actor: string, trigger: Trigger): void {
  if (env.world.owns(game.user.id, actor)) void act("wear", actor, trigger, dice.newId());
  else offer(env, actor, "wear", trigger as Values);
}

// Each of these first decides, from what this client already holds, whether there is anything to send.
const listener: CombatListener = {
  mayUse(uuid) {
    const item = itemAt(uuid);
    const why = item && unusable(liveEnv(), item);
    if (why) notify("warn", say(why));
    return !why;
  },
  happened(uuid, event, { spent = false } = {}) {
    const [env, item] = [liveEnv(), itemAt(uuid)];
    if (!item?.actor || !isTriggered(env, item, event)) return;
    report(env, item.actor, { item: item.source._id, event, ...(spent && { left: env.system.facts(item)?.quantity }) });
  },
  struck(actor, damage) {
    const [env, event] = [liveEnv(), { kind: "struck" as const, damage }];
    for (const item of env.world.actor(actor) ? struckItems(env, actor, event) : [])
      report(env, actor, { item: item.source._id, event });
  },
  recoiled(actor) {
    const env = liveEnv();
    if (recoils(env)) report(env, actor, { item: null, event: { kind: "glanced" } });
  },
  threatened(uuid, melee) {
    const env = liveEnv();
    const actor = env.world.actor(uuid);
    if (actor && poolOf(env, actor)?.tokens && parriesOf(env, uuid, melee).length) offer(env, uuid, "parry", { melee });
  },
  rested(uuid) {
    const actor = liveEnv().world.actor(uuid);
    if (actor && fatigueOf(actor)) void act("setFatigue", uuid, { level: null });
  },
};

/** Armour that is destroyed or broken would protect again if it could be put back on. */
function mayUpdate(document: FoundryItem, changes: object): boolean {
  if (!flagOf(document._source, "condition") || flagOf(changes, "stamp")) return true;
  const [env, item] = [liveEnv(), itemData(document)];
  const why = unusable(env, item);
  if (!why || why.key === "wear.unusable.jammed") return true;
  const moved = Object.keys(env.system.disabled(item.source)).filter((path) => valueAt(changes, path) !== undefined);
  const source = withValues(
    item.source,
    Object.fromEntries(moved.map((path) => [path, valueAt(changes, path) as Json])),
  );
  if (!moved.length || !env.system.gear({ uuid: item.uuid, actor: item.actor, source }).equipped) return true;
  notify("warn", say(why));
  return false;
}

export async function watchCombat(): Promise<void> {
  await liveEnv().system.watchCombat?.(listener);
  Hooks.on("preUpdateItem", mayUpdate);
  Hooks.on("combatStart", ({ combatants }: FoundryCombat) => {
    const env = liveEnv();
    for (const uuid of new Set(combatants.contents.flatMap(({ actor }) => (actor?.isOwner ? actor.uuid : [])))) {
      const actor = env.world.actor(uuid);
      if (actor && Object.keys(atCombatStart(env, actor)).length) void act("combatStarted", uuid, {});
    }
  });
}

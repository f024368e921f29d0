import { addToBlow } from "../applications/condition/blows";
import { act } from "../applications/kit/act";
import { watchVoidedAttacks } from "../chat/voided";
import type { Values } from "../core/json";
import { stringAt } from "../core/paths";
import { text } from "../core/text";
import { unusable } from "../domain/items/condition";
import { checkFirst } from "../domain/items/owed";
import { keepersOf } from "../domain/users/users";
import { reactionsOpenTo } from "../domain/wear/actions";
import { atCombatStart } from "../domain/wear/counter";
import { offerEndedBy, reactionInDoubt } from "../domain/wear/offers";
import { isTriggered, isUse, recoils, struckItems, type Trigger } from "../domain/wear/triggers";
import { notify, whisperCard } from "../foundry/chat";
import { dice } from "../foundry/dice";
import { findDocument, itemData } from "../foundry/documents";
import { say } from "../foundry/words";
import { liveEnv } from "../foundry/world";
import type { CombatListener } from "../model/ports/adapter";
import type { Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import { fatigueOf } from "../model/records/crafter";
import { watchItemEdits } from "./item-edits";
import { sendQuietly } from "./upkeep/quiet";

function itemAt(uuid: string): ItemData | undefined {
  const found = findDocument(uuid);
  return found?.documentName === "Item" ? itemData(found as FoundryItem) : undefined;
}

/** Someone who applies damage may not own the attacker, and then only points the check out to those who do. */
async function report(env: Env, actor: string, trigger: Trigger): Promise<unknown> {
  if (env.world.owns(game.user.id, actor)) return act("wear", actor, trigger, dice.newId());
  const title = text("wear.title.offer", { name: env.world.actor(actor)?.name ?? "" });
  const offer = { kind: "wear", input: trigger as Values };
  return whisperCard({ actor, title, lines: [], offer }, keepersOf(env, actor));
}

/** By weapon, the latest report of an attack with it. An offer waits for it, since the attack may turn out void. */
const reports = new Map<string, Promise<unknown>>();

/** Whether a use that has already happened must be answered for. Warns when the item could not be used at all. */
function wasUnfit(env: Env, item: ItemData): boolean {
  const why = unusable(env, item);
  if (why) notify("warn", say(why));
  return Boolean(why ?? checkFirst(env, item));
}

function howShown(message: FoundryMessage | undefined): "openly" | "privately" | "blind" {
  if (message?.blind) return "blind";
  return message && !message.whisper.length ? "openly" : "privately";
}

async function threaten(target: string, melee: boolean, source: { attack?: string; weapon?: string }): Promise<void> {
  const message = game.messages.get(source.attack ?? "");
  const by = stringAt(message?._source, "speaker.alias");
  await reports.get(source.weapon ?? "");
  // Nothing may be said of how it went, since the attacker may have rolled blind.
  await sendQuietly("threaten", target, { ...source, melee, by, shown: howShown(message) });
}

// Each of these first decides, from what this client already holds, whether there is anything to send.
const listener: CombatListener = {
  mayUse(uuid) {
    const [env, item] = [liveEnv(), itemAt(uuid)];
    const why = item && (unusable(env, item) ?? checkFirst(env, item));
    if (why) notify("warn", say(why));
    return !why;
  },
  happened(uuid, event, { spent, attack } = {}) {
    const [env, item] = [liveEnv(), itemAt(uuid)];
    if (!item?.actor) return;
    if ((isUse(event) && wasUnfit(env, item)) || isTriggered(env, item, event))
      reports.set(uuid, report(env, item.actor, { item: item.source._id, event, spent, attack }));
  },
  wielded(uuid, attack) {
    const item = itemAt(uuid);
    if (item?.actor && wasUnfit(liveEnv(), item))
      reports.set(uuid, act("wield", item.actor, { item: item.source._id, attack }));
  },
  struck(actor, damage) {
    const [env, event] = [liveEnv(), { kind: "struck" as const, damage }];
    if (!env.world.actor(actor)) return;
    const triggers = struckItems(env, actor, event).map((item) => ({ item: item.source._id, event }));
    if (env.world.owns(game.user.id, actor)) addToBlow(actor, triggers);
    else for (const trigger of triggers) void report(env, actor, trigger);
  },
  recoiled(actor) {
    const env = liveEnv();
    if (recoils(env)) void report(env, actor, { item: null, event: { kind: "glanced" } });
  },
  threatened(target, melee, source = {}) {
    const env = liveEnv();
    if (env.world.actor(target) && reactionsOpenTo(env, target, melee).length) void threaten(target, melee, source);
  },
  damaged(actor, weapon, more) {
    const [env, damage] = [liveEnv(), { ...more, weapon }];
    const matters = offerEndedBy(env, actor, damage) ?? reactionInDoubt(env, actor, damage);
    if (matters && env.world.owns(game.user.id, actor)) void act("takeHit", actor, damage, dice.newId());
  },
  absorbed: (actor, weapon, more) => offerEndedBy(liveEnv(), actor, { ...more, weapon })?.absorbs ?? 0,
  rested(uuid) {
    const actor = liveEnv().world.actor(uuid);
    if (actor && fatigueOf(actor)) void act("setFatigue", uuid, { level: null });
  },
};

export async function watchCombat(): Promise<void> {
  watchItemEdits();
  watchVoidedAttacks();
  Hooks.on("combatStart", ({ combatants }) => {
    const env = liveEnv();
    for (const uuid of new Set(combatants.contents.flatMap(({ actor }) => (actor?.isOwner ? actor.uuid : [])))) {
      const actor = env.world.actor(uuid);
      if (actor && Object.keys(atCombatStart(env, actor)).length) void act("combatStarted", uuid, {});
    }
  });
  // Last, so that the hooks above work even if the adapter fails.
  await liveEnv().system.watchCombat?.(listener);
}

import type { HostActor } from "../client/actors";
import type { Client } from "../client/client";
import type { HostItem } from "../client/items";
import { postMessage } from "../client/messages";
import { numberAt, randomID, textAt, type Data } from "../common/data";
import { activityOf, cardOf, partsOf } from "../systems/dnd5e/actions";
import { calculateDamage, hitPointsAfter, type DamagePart } from "../systems/dnd5e/damage";
import { messageData, messageFlags, rollDamageParts } from "../systems/dnd5e/rolls";
import { ownerOf } from "../systems/system";

const EVENT = "module.midi-qol";

export interface MidiOptions {
  /** The newest releases name the usage card, as `midi.itemCardUuid` and as the damage's origin. */
  namesCard?: boolean;
  /** As version 14.9: only the new names, and a calculation for each category of damage. */
  isVersion14?: boolean;
}

interface DamageItem {
  actorUuid: string;
  totalDamage: number;
  /** After resistances. */
  damageDetail: DamagePart[];
  /** Version 14 calls it `options`. */
  calcDamageOptions?: Data;
  options?: Data;
}

/** midi-qol writes the hit points itself and fires dnd5e's last two hooks. Nothing is calculated on this client. */
async function applyAsGM(host: Client, damageList: DamageItem[]): Promise<void> {
  for (const { actorUuid, totalDamage, calcDamageOptions, options = calcDamageOptions ?? {} } of damageList) {
    const actor = host.find(actorUuid) as HostActor;
    const card = host.find(textAt(options, "midi.itemCardUuid"));
    if (card) Object.defineProperties(options, { origin: { value: card }, originatingMessage: { value: card } });
    const updates = hitPointsAfter(actor, totalDamage, 0);
    if (!host.hooks.call("dnd5e.preApplyDamage", actor, totalDamage, updates, options)) continue;
    if (await actor.update(updates, options)) host.hooks.callAll("dnd5e.applyDamage", actor, totalDamage, options);
  }
}

/** Every client listens, and the active GM's answers. */
export function listenForMidi(host: Client): void {
  host.socketEvents.on(EVENT, ({ id, damageList }: { id: string; damageList: DamageItem[] }) => {
    if (!host.user.isActiveGM) return;
    const answer = () => host.request({ kind: "relay", event: `${EVENT}.${id}`, message: null });
    applyAsGM(host, damageList).then(answer, host.environment.onError);
  });
}

async function sendToGM(host: Client, damageList: DamageItem[]): Promise<void> {
  if (host.user.isActiveGM) return applyAsGM(host, damageList);
  const id = randomID();
  const answered = new Promise((resolve) => host.socketEvents.once(`${EVENT}.${id}`, resolve));
  await host.request({ kind: "relay", event: EVENT, message: { id, damageList } });
  await answered;
}

function tokenFor(actor: HostActor) {
  const [token] = actor.host.scenes.contents.flatMap(({ tokens }) => tokens.filter((token) => token.actor === actor));
  if (!token) throw new Error(`midi-qol can target only a token, and ${actor.name} has none.`);
  return token.object;
}

/** A hit as midi-qol plays it, from the damage roll on. Its own hooks fire on the attacker's client only. */
export async function midiDamage(
  item: HostItem,
  targets: HostActor[],
  { namesCard, isVersion14 }: MidiOptions = {},
): Promise<void> {
  const { host } = item;
  if (!host.users.activeGM) throw new Error("midi-qol needs a GM to apply damage.");
  const actor = ownerOf(item);
  const activity = activityOf(item, "attack", "damage");
  const hitTargets = new Set(targets.map(tokenFor));
  const { rolls } = await rollDamageParts(activity, { targets }, false);
  if (!rolls.length) return;
  const about = messageData(host, messageFlags(activity, targets));
  const card = await postMessage(host, actor, { content: cardOf(item), ...about, rolls });
  const rawDamageDetail = partsOf({ rolls });
  const damageList: DamageItem[] = [];
  const workflow = { id: card?.uuid, actor, item, activity, targets: hitTargets, hitTargets, damageList };

  for (const target of targets) {
    const token = tokenFor(target);
    const uuids = { sourceActorUuid: actor.uuid, targetUuid: token.document.uuid };
    const outcome = { isHit: true, isCritical: false, saved: false, saveMultiplier: 1 };
    const midi = { ...uuids, ...outcome, itemType: item.type, ...(namesCard && { itemCardUuid: card?.uuid }) };
    const calcDamageOptions = { invertHealing: true, multiplier: 1, midi };
    const categories = isVersion14 ? rawDamageDetail.map((part) => [part]) : [rawDamageDetail];
    const results = categories.map((parts) => calculateDamage(target, parts, structuredClone(calcDamageOptions)) || []);
    const totalDamage = results.reduce((sum, result) => sum + numberAt(result, "amount"), 0);
    const given = isVersion14
      ? { damages: rawDamageDetail, options: calcDamageOptions }
      : { rawDamageDetail, calcDamageOptions };
    const entry = { actorUuid: target.uuid, totalDamage, damageDetail: results.flat(), ...given };
    const damageItem = { ...entry, targetUuid: uuids.targetUuid, wasHit: true };
    damageList.push(damageItem);
    for (const hook of ["preTargetDamageApplication", "isDamaged"]) {
      host.hooks.callAll(`midi-qol.${hook}`, token, { item, workflow, damageItem, ditem: damageItem });
    }
  }
  await sendToGM(host, damageList);
  host.hooks.callAll("midi-qol.RollComplete", workflow);
}

import { MODULE_ID } from "../../core/flags";
import { stringAt, valueAt } from "../../core/paths";
import type { CombatListener } from "../../model/ports/adapter";
import { asNumber } from "../common/read";
import {
  physicalDamage,
  reportGlance,
  swingOf,
  totalAbsorbed,
  type Absorbed,
  type Activity,
  type DamagePart,
  type Swing,
} from "./blows";

// midi-qol works damage out on the attacker's client, and a GM's writes the hit points, perhaps later or never. The
// options of the calculation travel between the two, so the blow is noted in them and reported when it is applied.

interface Blow {
  /** The same for all the targets of one roll. */
  attack: string;
  physical: number;
  absorbed: number;
  swing?: Swing;
  /** The UUID of the item that did it. */
  weapon?: string;
}

export interface Workflow {
  activity?: Activity;
  attackMode?: string;
  attackRoll?: { options: { attackMode?: string } };
}

interface Calculation {
  multiplier?: number;
  midi?: { saved?: boolean; saveMultiplier?: number; [MODULE_ID]?: Blow };
}

/** Version 14 has `damages` and `options` for the two others. */
export interface DamageItem {
  actorUuid?: string;
  damages?: DamagePart[];
  options?: Calculation;
  rawDamageDetail?: DamagePart[];
  calcDamageOptions?: Calculation;
}

export function midiBlowIn(options: unknown): Blow | undefined {
  return valueAt(options, `midi.${MODULE_ID}`) as Blow | undefined;
}

/** It calculates before it says which item did the damage, but names who did. */
export function midiAttackerIn(options: unknown): string | undefined {
  return stringAt(options, "midi.sourceActorUuid");
}

/** By target, for the blows that it is still calculating. */
const calculating = new Map<string, Absorbed>();

/** Undefined for damage that is not midi-qol's. */
export function absorbedByMidi(target: string, options: unknown): Absorbed | undefined {
  if (!valueAt(options, "midi")) return undefined;
  const absorbed = calculating.get(target) ?? new Map<string, number>();
  calculating.set(target, absorbed);
  return absorbed;
}

const attackIds = new WeakMap<object, string>();

/** A workflow's own id may be the same at each use of its activity. */
function attackIdOf(workflow: Workflow): string {
  const key = workflow.attackRoll ?? workflow;
  const id = attackIds.get(key) ?? foundry.utils.randomID();
  attackIds.set(key, id);
  return id;
}

function noteBlow(_token: unknown, { workflow, damageItem }: { workflow?: Workflow; damageItem?: DamageItem }): void {
  const { midi, multiplier = 1 } = damageItem?.options ?? damageItem?.calcDamageOptions ?? {};
  const absorbed = totalAbsorbed(calculating.get(damageItem?.actorUuid ?? ""));
  calculating.delete(damageItem?.actorUuid ?? "");
  if (!workflow || !midi) return;
  const share = midi.saved ? (midi.saveMultiplier ?? 1) : 1;
  const physical = physicalDamage(damageItem?.damages ?? damageItem?.rawDamageDetail ?? [], multiplier * share);
  if (physical === undefined) return;
  const swing = swingOf(workflow.activity, workflow.attackRoll?.options.attackMode ?? workflow.attackMode);
  midi[MODULE_ID] = { attack: attackIdOf(workflow), physical, absorbed, swing, weapon: workflow.activity?.item.uuid };
}

/** Lasting and temporary together. The amount that the hook gives has either sign, by which button was pressed. */
function hitPointsLost(actor: FoundryActor, updates: PlainData): number {
  const lost = (field: string): number => {
    const before = asNumber(valueAt(actor.system, `attributes.hp.${field}`));
    return before - asNumber(updates[`system.attributes.hp.${field}`], before);
  };
  return lost("value") + lost("temp");
}

export function watchMidi(listener: CombatListener): void {
  // Its damage card can undo a blow and apply it again.
  const reported = new Set<string>();
  function once(key: string, report: () => void): void {
    if (reported.has(key)) return;
    reported.add(key);
    report();
  }

  Hooks.on("midi-qol.preTargetDamageApplication", noteBlow);
  // The hook after this one is not fired for a hit that changes nothing.
  Hooks.on("dnd5e.preApplyDamage", (actor, amount, updates, options) => {
    const blow = midiBlowIn(options);
    if (!blow) return;
    const { attack, physical, absorbed, swing, weapon } = blow;
    const lost = hitPointsLost(actor, updates);
    if (lost >= 0) {
      once(`${attack} ${actor.uuid}`, () => {
        if (physical > 0) listener.struck(actor.uuid, physical);
        listener.damaged?.(actor.uuid, weapon, { absorbed });
      });
    }
    if (swing && !amount && !lost) once(attack, () => reportGlance(listener, swing));
  });
}

// The hooks of dnd5e and midi-qol, as far as the adapter reads what they are given.

import type { Activity, DamagePart } from "./blows";
import type { DamageItem, Workflow } from "./midi";

interface AttackRoll {
  total: number;
  isCritical?: boolean;
  isFumble?: boolean;
  /** Its chat message. */
  parent?: { id: string };
  options: { attackMode?: string; ammunition?: string };
}

/** An attack written in a journal has no subject. */
type Attack = { subject?: Activity | null };

export type DamageCard = { getAssociatedActivity?(): Activity | undefined };

export interface DamageOptions {
  multiplier?: number;
  only?: string;
  origin?: DamageCard;
  originatingMessage?: DamageCard;
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "dnd5e.preUseActivity": (activity: Activity) => boolean;
      "dnd5e.postUseActivity": (activity: Activity) => void;
      "dnd5e.preUseLinkedSpell": (activity: Activity) => boolean;
      "dnd5e.postUseLinkedSpell": (activity: Activity) => void;
      "dnd5e.preRollTool": (config: { item?: FoundryItem }) => boolean;
      "dnd5e.rollToolCheck": (rolls: unknown, data: { tool: string; subject: FoundryActor }) => void;
      "dnd5e.preRollAttack": (config: Attack, dialog: unknown, message: unknown) => boolean;
      "dnd5e.postRollAttack": (rolls: AttackRoll[], data: Attack) => void;
      "dnd5e.preCalculateDamage": (actor: FoundryActor, parts: DamagePart[], options: DamageOptions) => void;
      "dnd5e.preApplyDamage": (actor: FoundryActor, amount: number, updates: PlainData, options: DamageOptions) => void;
      "dnd5e.applyDamage": (actor: FoundryActor, amount: number, options: DamageOptions) => void;
      "dnd5e.restCompleted": (actor: FoundryActor, result: { longRest?: boolean }) => void;
      "midi-qol.preTargetDamageApplication": (
        token: unknown,
        data: { workflow?: Workflow; damageItem?: DamageItem },
      ) => void;
    }
  }
}

import type { Values } from "../../core/json";
import type { NamedFacts } from "../../model/ports/adapter";
import type { ActorData, ItemData } from "../../model/ports/world";
import { asList, asNumber, asRecord, asString, derived, stored } from "../common/read";
import { hasFormula } from "./formulas";
import { facts, slugOf } from "./items";
import { goldPiece, systemSetting } from "./starfinder";

const CRAFTING_FEATS = ["alchemical-crafting", "magical-crafting"];

function making(item: ItemData): Values {
  const { magic = false, level = 0, bundle } = facts(item) ?? {};
  return {
    level,
    goldPiece: goldPiece(),
    rarity: asString(derived(item, "traits.rarity")) || "common",
    alchemical: asList(derived(item, "traits.value")).includes("alchemical"),
    magical: magic,
    bundle: magic ? 1 : (bundle?.size ?? 1),
  };
}

export const withoutLevel = (): boolean => systemSetting("proficiencyVariant") === true;

export const craftingFacts = { making, withoutLevel };

/** An NPC has no ranks, and lists only the skills that it is trained in. */
function craftingRank(actor: ActorData): number {
  const isListed = actor.type === "npc" && stored(actor, "skills.crafting.base") !== undefined;
  return asNumber(derived(actor, "skills.crafting.rank")) || Number(isListed);
}

/** The sheet's total leaves out a modifier that waits for a roll option, such as "action:craft". */
function whenOf({ enabled, predicate }: Record<string, unknown>): string {
  const tests = asList(predicate);
  if (enabled || !tests.length) return "always";
  const [, task] = /^action:(craft|repair)$/.exec(asString(tests[0])) ?? [];
  return task && tests.length === 1 ? task : "sometimes";
}

function craftingBonuses(actor: ActorData): Values[] {
  return asList(derived(actor, "skills.crafting.modifiers"))
    .map(asRecord)
    .filter(({ type }) => type !== "ability" && type !== "proficiency")
    .map((bonus) => ({
      label: asString(bonus.label),
      type: asString(bonus.type) || "untyped",
      value: asNumber(bonus.modifier),
      when: whenOf(bonus),
    }));
}

function isRepairToolkit(item: ItemData): boolean {
  return /(^|-)repair-(tool)?kit(-|$)/.test(slugOf(item)) && asNumber(stored(item, "quantity")) > 0;
}

export const workerFacts: NamedFacts["worker"] = {
  goldPiece,
  withoutLevel,
  craftingRank,
  characterLevel: (actor) => asNumber(derived(actor, "details.level.value"), 1),
  craftingBonuses,
  feats(actor) {
    const slugs = actor.items.filter(({ source }) => source.type === "feat").map(slugOf);
    return CRAFTING_FEATS.filter((feat) => slugs.includes(feat));
  },
  hasFormula,
  repairToolkit: (actor) => actor.items.some(isRepairToolkit),
};

import type { Values } from "../../core/json";
import type { Blueprint } from "../../model/records/blueprint";
import type { Ruleset } from "../../rules/contract/ruleset";
import { SHARED_FIELDS } from "../../rules/kit/common";

/** The job fields that the blueprint sets under this ruleset. Choices apply only to `making`, not to work on an item. */
export function valuesFor(blueprint: Blueprint | undefined, ruleset: Ruleset, making: boolean): Values {
  if (!blueprint) return {};
  const shared = Object.entries(blueprint.fields).filter(([name]) =>
    SHARED_FIELDS.some((field) => field.name === name),
  );
  const values: Values = { ...Object.fromEntries(shared), ...blueprint.byRuleset[ruleset.id] };
  const known = ruleset.fields().filter(({ name, from }) => name in values && (making || from !== "choice"));
  return Object.fromEntries(known.map(({ name }) => [name, values[name] ?? null]));
}

export function hasBill(ruleset: Ruleset): boolean {
  return ruleset.fields().some(({ name }) => name === "fixedMaterials");
}

/** The job field that takes the bill away, where ingredients replace it. */
export function replacedBill(blueprint: Blueprint | undefined, ruleset: Ruleset): Values | undefined {
  return blueprint?.replacesBill && blueprint.ingredients.length && hasBill(ruleset)
    ? { fixedMaterials: 0 }
    : undefined;
}

import type { Values } from "../../core/json";
import type { Blueprint } from "../../model/records/blueprint";
import type { Ruleset } from "../../rules/contract/ruleset";

/** The job fields that the blueprint sets under this ruleset. Choices apply only to `making`, not to work on an item. */
export function valuesFor(blueprint: Blueprint | undefined, ruleset: Ruleset, making: boolean): Values {
  if (!blueprint) return {};
  const values = blueprint.fields;
  const known = ruleset.fields().filter(({ name, from }) => name in values && (making || from !== "choice"));
  return Object.fromEntries(known.map(({ name }) => [name, values[name] ?? null]));
}

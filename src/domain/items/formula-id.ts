import { flagOf } from "../../core/flags";
import type { ItemData } from "../../model/ports/world";

/** A formula's copies share this, and the blueprints that it teaches name it. Undefined for any other item. */
export function formulaIdOf({ source }: Pick<ItemData, "source">): string | undefined {
  const id = flagOf(source, "formula");
  return typeof id === "string" ? id : undefined;
}

/** Materials and formulas are the module's own: neither is crafted, or passes for ordinary loot. */
export function isModuleItem(item: Pick<ItemData, "source">): boolean {
  return flagOf(item.source, "material") !== undefined || formulaIdOf(item) !== undefined;
}

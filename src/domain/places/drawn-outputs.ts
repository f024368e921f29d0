import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { Output } from "../../model/records/blueprint";
import type { Find } from "../../model/records/source";
import { averageOf } from "./counts";
import { readFinds } from "./tables";

/** A roll table's items, as outputs that are drawn in a product's place. A count of dice becomes its average. */
export async function drawnOutputs(env: Env, uuid: string): Promise<{ outputs: Output[]; notes: Text[] }> {
  const { table, finds, notes } = await readFinds(env, uuid);
  const outputs = (finds as Find[]).flatMap((find): Output[] => {
    if (find.kind !== "item") return [];
    const { uuid: item, name, type, weight } = find;
    return [{ uuid: item, name, type, weight, count: Math.max(1, Math.round(averageOf(find.count))), role: "drawn" }];
  });
  if (!outputs.length) refuse("blueprint.tableHasNoItems", { name: table.name });
  const skipped = outputs.length < finds.length ? [text("blueprint.tableRowsSkipped", { name: table.name })] : [];
  return { outputs, notes: [...notes, ...skipped] };
}

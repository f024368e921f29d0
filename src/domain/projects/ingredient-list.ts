import { groupedBy } from "../../core/groups";
import { text, type Value } from "../../core/text";
import type { Taken } from "../../model/records/goods";
import type { ProjectDraft } from "../../model/work/project-draft";
import { entryOf } from "../items/identity";
import { isSecretEntry, ofEntry } from "../items/known-items";
import { faceOf } from "../items/marks";

/** Ingredients by name and count, for a card. Those who could not know of one are not told its name. */
export function ingredientList({ context, lead }: Pick<ProjectDraft, "context" | "lead">, taken: Taken[]): Value {
  const carried = taken.map(({ item, count }) => ({ item: { ...context.world.prepare(item), actor: lead }, count }));
  const byName = groupedBy(carried, ({ item }) => faceOf(context, item).name);
  const list = [...byName].map(([name, stacks]) => {
    const entries = stacks.flatMap(({ item }) => entryOf(context, item) ?? []);
    const entry = entries.find((one) => isSecretEntry(context, one));
    const what = entry ? ofEntry(context, entry, name, text("secret.something"), lead) : name;
    return text("project.times", { what, count: stacks.reduce((sum, { count }) => sum + count, 0) });
  });
  return { list };
}

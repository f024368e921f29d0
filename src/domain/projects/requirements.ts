import type { Text } from "../../core/text";
import type { StartedDraft } from "../../model/work/project-draft";
import { reappraise } from "./revise";

/** What the crew had at the start and has no longer, such as a tool or a prepared spell. */
export function unmetToday({ context, lead, project, ruleset }: StartedDraft): Text[] {
  if (!ruleset.rereadsWorkers) return [];
  const { quote } = reappraise(context, lead, project, {});
  return quote.ok ? [] : quote.reasons;
}

import type { Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { StartedProject } from "../../model/records/project";
import { rulesetOf } from "../settings/options";
import { requote } from "./revise";

/** What the crew had at the start and has no longer, such as a tool or a prepared spell. */
export function unmetToday(env: Env, lead: string, project: StartedProject): Text[] {
  if (!rulesetOf(project.job.ruleset).rereadsWorkers) return [];
  const { quote } = requote(env, lead, project, {});
  return quote.ok ? [] : quote.reasons;
}

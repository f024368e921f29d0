import type { Progress, RollAsk } from "../../rules/ruleset";
import { text, type Text } from "../../rules/text";
import { rulesetOf } from "../settings/options";
import type { Project, Result } from "./project";

export function askFor({ job, settings, state }: Project, { ask, who }: Result): RollAsk | undefined {
  const asks = rulesetOf(job.ruleset).asks(state, job, settings);
  return asks.find((open): open is RollAsk => open.kind === "roll" && open.id === ask && open.who === who);
}

/** No player may know how the waiting checks went. */
export function isBlind({ viewers }: NonNullable<Project["pending"]>): boolean {
  return viewers?.length === 0;
}

export interface Proposal {
  checks: { ask: RollAsk; result: Result }[];
  /** What approving would do, worked out by the ruleset from the outcomes, so that no card can misstate it. */
  effects: Text[];
  after: Progress;
}

export function proposalOf(project: Project): Proposal {
  const { job, settings } = project;
  const ruleset = rulesetOf(job.ruleset);
  const checks: Proposal["checks"] = [];
  const effects: Text[] = [];
  let { state } = project;
  for (const result of project.pending?.results ?? []) {
    const ask = askFor({ ...project, state }, result);
    if (!ask) break;
    checks.push({ ask, result });
    const stepped = ruleset.step(state, { kind: "roll", ask, outcome: result.outcome }, job, settings);
    state = stepped.state;
    for (const effect of stepped.effects) {
      if (effect.kind === "note") effects.push(effect.text);
      if (effect.kind === "end") effects.push(text(`project.status.${effect.status}`));
    }
  }
  return { checks, effects, after: ruleset.progress(state, job, settings) };
}

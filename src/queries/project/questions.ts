import type { Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import { MOST_PENDING } from "../../domain/projects/advance";
import { totalProblems } from "../../domain/projects/asks";
import { proposalOf } from "../../domain/projects/pending";
import { asksOf, storedProject, tokenOf } from "../../domain/projects/read";
import { rulesetOf } from "../../domain/settings/options";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { AwaitingProject, OpenProject } from "../../model/records/project";
import type { Field, JobField } from "../../rules/contract/field";
import type { RollAsk } from "../../rules/contract/ruleset";
import { field } from "../kit/form";

// What the small dialogs of a project ask for.

export const HOW_MANY_CHECKS = field("checks", "work.howMany", "integer", 5, { min: 1, max: MOST_PENDING });

/** The check that a button was drawn for, if it is still open. */
export function openRoll(project: OpenProject, { ask, who }: { ask?: string; who?: number }): RollAsk | undefined {
  const found = asksOf(project).find((open) => tokenOf(project, open) === ask && open.who === who);
  return found?.kind === "roll" ? found : undefined;
}

export function enteredProblems(user: UserData, check: RollAsk, { total, outcome }: Values): Text[] {
  if ((total === null) === (outcome === null)) return [text("work.enterOne")];
  // A GM may know of a bonus.
  return total === null || (user.isGM && !check.rows) ? [] : totalProblems(check, Number(total));
}

export function outcomeFields(project: AwaitingProject): Field[] {
  return proposalOf(project).checks.map(({ ask: check, result }, place): Field => ({
    name: `outcome${place}`,
    label: text("approval.checkNumber", { number: place + 1 }),
    type: "select",
    initial: result.outcome.id,
    options: check.outcomes.map(({ id, label }) => ({ value: id, label })),
  }));
}

export function changeableFields(project: OpenProject): JobField[] {
  return rulesetOf(project.job.ruleset)
    .fields(project.job)
    .filter(({ amend }) => amend || project.phase === "proposed");
}

/** For a decision that must be refused if the project has changed since. */
export function projectAsSeen(env: Env, lead: string, project: string): { project: string; seen: string } {
  return { project, seen: storedProject(actorOf(env, lead), project) };
}

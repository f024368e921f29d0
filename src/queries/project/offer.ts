import { text, type Value } from "../../core/text";
import { totalCost } from "../../domain/jobs/figures";
import { awaitedFrom } from "../../domain/projects/consent";
import { forecastOf, plannedJobOf } from "../../domain/projects/days-needed";
import { invitedTo, quoteOf } from "../../domain/projects/read";
import { shownValue } from "../../domain/settings/job-fields";
import { rulesetOf } from "../../domain/settings/options";
import type { Member, OpenProject } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import { present, type Button } from "../kit/buttons";
import type { Notice } from "../kit/widgets";
import { action, primary, sending, type ViewedProject } from "./actions";
import { isCertain, shortTime } from "./odds";
import { goalOf, hasForecast } from "./outlook";

export interface Term {
  label: Value;
  value: Value;
}

/** Whatever the ruleset lets a player choose, such as quality, quantity and pace, unless it is off or zero. */
function choices({ job }: OpenProject): Term[] {
  return rulesetOf(job.ruleset)
    .fields(job)
    .filter(({ name, from }) => from === "choice" && job[name])
    .map((field) => ({ label: field.label, value: shownValue(field, job[field.name]) }));
}

function roleOf({ job }: OpenProject, { name, role }: Member): Term[] {
  const roles = rulesetOf(job.ruleset).roles(job);
  const found = roles.find(({ id }) => id === role) ?? roles[0];
  return found ? [{ label: name, value: found.label }] : [];
}

function figures(viewed: ViewedProject): Term[] {
  const { user, project, knowsOutlook } = viewed;
  const kind = kindOfWork(project);
  const quote = quoteOf(project);
  const forecast = knowsOutlook && hasForecast(viewed) ? forecastOf(project) : undefined;
  const showsDifficulty = kind.usesCrew && quote.checks > 0 && (user.isGM || !kind.hidesOdds(project));
  return present<Term>(
    kind.hasCost && { label: text("project.terms.cost"), value: { money: totalCost(quote) } },
    { label: text("project.terms.time"), value: shortTime(plannedJobOf(project)) },
    showsDifficulty && { label: text("project.terms.difficulty"), value: quote.difficultyLabel },
    forecast?.ok &&
      !isCertain(quote, forecast) && { label: text("project.terms.chance"), value: { percent: 100 * forecast.finish } },
  );
}

/** All that someone decides on when they agree to the project. */
export function termsOf(viewed: ViewedProject): Term[] {
  const { project, redaction } = viewed;
  const crew = [...project.crew.filter(({ gone }) => !gone), ...invitedTo(project)];
  const roles = crew.flatMap((member) => roleOf(project, member));
  if (redaction) return roles;
  const goal = goalOf(viewed);
  return goal
    ? [...roles, { label: text("project.terms.time"), value: goal }]
    : [...choices(project), ...roles, ...figures(viewed)];
}

function askedKey({ target }: OpenProject, member: string): string {
  if (target?.actor !== member) return "crew.askedToJoin";
  return target.item ? "crew.askedToLend" : "crew.askedToBeTarget";
}

/** Those whose agreement is awaited, with buttons for the ones that are the user's. */
export function invitationsOf({ env, user, lead, project }: ViewedProject): Notice[] {
  const awaited =
    project.phase === "proposed" ? awaitedFrom(env, lead, project) : invitedTo(project).map(({ uuid }) => uuid);
  return awaited
    .flatMap((uuid) => env.world.actor(uuid) ?? [])
    .map(({ uuid: member, name }) => {
      const answer = (key: string, icon: string, agree: boolean): Button =>
        action(key, icon, name, sending("consent", lead, { project: project.id, member, agree }));
      const answers = [primary(answer("crew.agree", "check", true)), answer("crew.decline", "xmark", false)];
      const line = text(askedKey(project, member), { name, what: project.target?.name ?? "" });
      return { id: member, line, buttons: env.world.owns(user.id, member) ? answers : [] };
    });
}

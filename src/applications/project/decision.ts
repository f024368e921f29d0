import { same, type Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import { faceOf } from "../../domain/items/marks";
import { plainFacts } from "../../domain/items/worth";
import { goodsOf } from "../../domain/projects/goods";
import type { SeenProject } from "../../domain/projects/known-projects";
import { askerOf, mayWithdraw, proposalOf } from "../../domain/projects/pending";
import { fingerprintOf, quoteOf, rollerName, waitsForGM } from "../../domain/projects/read";
import { cardRoll } from "../../domain/projects/report";
import { shownValue } from "../../domain/settings/job-fields";
import { rulesetOf } from "../../domain/settings/options";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { actorOf, type Env } from "../../model/ports/env";
import { isStarted, type AwaitingProject, type OpenProject, type Project } from "../../model/records/project";
import type { Field } from "../../rules/contract/field";
import { act } from "../kit/act";
import { field } from "../kit/form";
import { ask } from "../kit/prompt";
import type { Button, View } from "../kit/view";
import { quoteSummary } from "./figures";
import { rollView } from "./rolls";

export interface Decision {
  heading: string;
  rolls: object[];
  lines: string[];
  buttons: Button[];
}

type Subject = { project: string; seen: string };

const reasonField = (): Field => field("reason", "approval.why", "text", "", { max: 300 });

export function subjectOf(env: Env, lead: string, { id }: Project): Subject {
  return { project: id, seen: fingerprintOf(actorOf(env, lead), id) };
}

async function changeChecks(lead: string, project: AwaitingProject, subject: Subject): Promise<void> {
  const fields = proposalOf(project).checks.map(({ ask: check, result }, place): Field => {
    const options = check.outcomes.map(({ id, label }) => ({ value: id, label }));
    return {
      name: `outcome${place}`,
      label: text("approval.checkNumber", { number: place + 1 }),
      type: "select",
      initial: result.outcome.id,
      options,
    };
  });
  const values = await ask({
    title: text("approval.changeTitle", { name: project.name }),
    fields: [...fields, reasonField()],
    ok: text("approval.apply"),
  });
  if (values)
    await act("approve", lead, {
      ...subject,
      outcomes: fields.map(({ name }) => String(values[name])),
      reason: String(values.reason),
    });
}

async function changeJob(lead: string, project: OpenProject, subject: Subject): Promise<void> {
  const job: Values = { ...project.job, ...(isStarted(project) && project.asked) };
  const fields = rulesetOf(project.job.ruleset)
    .fields(project.job)
    .filter(({ amend }) => amend || project.phase === "proposed");
  const values = await ask({
    title: text("approval.changeTitle", { name: project.name }),
    fields: [...fields, reasonField()],
    values: job,
    ok: text("approval.apply"),
  });
  if (!values) return;
  const given = Object.fromEntries(
    fields.flatMap(({ name }) => (same(values[name], job[name]) ? [] : [[name, values[name] ?? null]])),
  );
  await act("approve", lead, { ...subject, given, reason: String(values.reason) });
}

function proposedChecks(env: Env, lead: string, project: AwaitingProject): Pick<Decision, "rolls"> & { lines: Text[] } {
  if (!me().isGM && project.pending.viewers?.includes(me().id) === false) return { rolls: [], lines: [] };
  const { checks, effects, after } = proposalOf(project);
  const before = rulesetOf(project.job.ruleset).progress(project.state, project.job, project.settings).label;
  const rolls = checks.map(({ ask: check, result }) =>
    rollView(cardRoll(check, rollerName(env, lead, project, result.who), result)),
  );
  const notes = checks[0]?.ask.notes ?? [];
  return {
    rolls,
    lines: [
      ...notes,
      ...(checks.length > 1 ? effects.slice(-1) : effects),
      text("approval.effect", { before, after: after.label }),
    ],
  };
}

/** A project with no item is whatever its ratings say, so the GM sees them all. */
function proposedStart(env: Env, lead: string, project: Project): Text[] {
  if (project.phase !== "proposed") return [];
  const { job } = project;
  const ruleset = rulesetOf(job.ruleset);
  const rated = ruleset.needsItem
    ? []
    : ruleset.fields(job).filter(({ name, from }) => from !== "choice" && job[name] !== null && !same(job[name], []));
  const list = rated.map((one) => text("approval.rating", { field: one.label, value: shownValue(one, job[one.name]) }));
  const quote = quoteOf(project);
  // The project's name is the player's own, and need not be the product's.
  const { product, recipe } = goodsOf(actorOf(env, lead), project.id);
  const makes = product.slice(0, 1).map((source) => {
    const item = env.world.prepare(source);
    const price = { money: plainFacts(env, item)?.price ?? 0 };
    return text("approval.makes", { count: quote.quantity * recipe.yield, name: faceOf(env, item).name, price });
  });
  return [
    ...(me().isGM ? makes : []),
    ...(list.length ? [text("plain", { text: { list } })] : []),
    quoteSummary(quote),
    ...quote.warnings,
  ];
}

/** What waits for the GM, drawn from the project itself and never from a card. Only a GM gets the buttons. */
export function decisionView(
  view: View,
  env: Env,
  lead: string,
  { project, veil }: SeenProject<OpenProject>,
): Decision | undefined {
  if (!waitsForGM(project)) return undefined;
  const { rolls, lines } =
    project.phase === "awaiting-approval"
      ? proposedChecks(env, lead, project)
      : { rolls: [], lines: [...project.requests, ...proposedStart(env, lead, project)] };
  const subject = subjectOf(env, lead, project);
  const button = (key: string, icon: string, run: () => unknown): Button =>
    view.button(text(key), run, { icon, about: project.name, primary: icon === "check" });
  const allowable = project.phase === "proposed" && project.allowable;
  const change = (): unknown =>
    project.phase === "awaiting-approval" ? changeChecks(lead, project, subject) : changeJob(lead, project, subject);
  const withdrawable = mayWithdraw(project) && env.world.owns(me().id, askerOf(lead, project));
  const own = withdrawable ? [button("approval.withdraw", "rotate-left", () => act("withdraw", lead, subject))] : [];
  const buttons = [
    button("approval.approve", "check", () => act("approve", lead, subject)),
    button("approval.change", "pen", change),
    button("approval.reject", "xmark", () => act("reject", lead, subject)),
    ...(allowable
      ? [button("approval.always", "check-double", () => act("approve", lead, { ...subject, always: true }))]
      : []),
  ];
  return {
    heading: t(game.users.activeGM ? "approval.waits" : "approval.waitsAway"),
    rolls: veil ? [] : rolls,
    lines: veil ? [] : lines.map(say),
    buttons: me().isGM ? buttons : own,
  };
}

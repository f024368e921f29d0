import { same, type Values } from "../../core/json";
import { text } from "../../core/text";
import { notify } from "../../foundry/chat";
import { t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import { isOpen, isStarted, type AwaitingProject, type OpenProject } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import { firstStash, workersAmong } from "../../queries/actors";
import { field, named } from "../../queries/kit/form";
import type { ProjectArgs } from "../../queries/project/actions";
import { cancelQuestion } from "../../queries/project/cancel";
import {
  changeableFields,
  enteredProblems,
  HOW_MANY_CHECKS,
  openRoll,
  outcomeFields,
  projectAsSeen,
} from "../../queries/project/questions";
import type { Field } from "../../rules/contract/field";
import { act, warningOfRefusal } from "../kit/act";
import { argsOf, type Actions } from "../kit/actions";
import { knownActors } from "../kit/actors";
import { ask } from "../kit/prompt";
import { openAmend } from "./amend";

const REASON = field("reason", "approval.why", "text", "", { max: 300 });

function sayStale(): void {
  notify("info", t("project.stale"));
}

function findProject(lead: string, id: string): OpenProject | undefined {
  const actor = liveEnv().world.actor(lead);
  return (
    actor &&
    projectsOf(actor)
      .filter(isOpen)
      .find((project) => project.id === id)
  );
}

async function enterResult({ lead, ...work }: ProjectArgs["enterResult"]): Promise<void> {
  const project = findProject(lead, work.project);
  const check = project && openRoll(project, work);
  if (!check) return sayStale();
  const { label, formula, against, outcomes, rows } = check;
  const how = me().isGM ? "work.enterHow" : "work.enterAsks";
  const values = await ask({
    title: text("work.enter"),
    lines: [label, text(rows ? "work.enterDraw" : how, { formula, against })],
    fields: [
      field("total", "work.total", "integer", null, { min: -1000, max: 1000 }),
      field("outcome", "work.outcome", "select", null, {
        options: outcomes.map((one) => ({ value: one.id, label: one.label })),
      }),
    ],
    ok: text("work.enterOk"),
    check: (typed) => enteredProblems(me(), check, typed),
  });
  if (!values) return;
  const entered = values.total === null ? { outcome: String(values.outcome) } : { total: Number(values.total) };
  await act("work", lead, { ...work, entered });
}

async function rollSeveral({ lead, ...work }: ProjectArgs["rollSeveral"]): Promise<void> {
  const values = await ask({ title: text("work.several"), fields: [HOW_MANY_CHECKS], ok: text("work.roll") });
  if (values) await act("work", lead, { ...work, checks: Number(values.checks) });
}

function askForChanges({ name }: OpenProject, fields: Field[], values?: Values): Promise<Values | null> {
  const title = text("approval.changeTitle", { name });
  return ask({ title, fields: [...fields, REASON], values, ok: text("approval.apply") });
}

async function changedOutcomes(project: AwaitingProject): Promise<{ outcomes: string[]; reason: string } | null> {
  const fields = outcomeFields(project);
  const values = await askForChanges(project, fields);
  return values && { outcomes: fields.map(({ name }) => String(values[name])), reason: String(values.reason) };
}

async function changedJob(project: OpenProject): Promise<{ given: Values; reason: string } | null> {
  const job: Values = { ...project.job, ...(isStarted(project) && project.asked) };
  const fields = changeableFields(project);
  const values = await askForChanges(project, fields, job);
  if (!values) return null;
  const changed = fields.filter(({ name }) => !same(values[name], job[name]));
  const given = Object.fromEntries(changed.map(({ name }) => [name, values[name] ?? null]));
  return { given, reason: String(values.reason) };
}

async function changeRequest({ lead, ...shown }: ProjectArgs["changeRequest"]): Promise<void> {
  const project = findProject(lead, shown.project);
  if (!project) return sayStale();
  const changes = await (project.phase === "awaiting-approval" ? changedOutcomes(project) : changedJob(project));
  if (changes) await act("approve", lead, { ...shown, ...changes });
}

async function rejectRequest({ lead, ...shown }: ProjectArgs["rejectRequest"]): Promise<void> {
  const project = findProject(lead, shown.project);
  if (!project) return sayStale();
  const fields = [{ ...REASON, hint: text("approval.whyHint") }];
  const title = text("approval.rejectTitle", { name: project.name });
  const values = await ask({ title, fields, ok: text("approval.reject") });
  if (values) await act("reject", lead, { ...shown, reason: String(values.reason) });
}

/** Each is approved as it was drawn, so whatever has changed since is left waiting. */
async function approveAll({ requests }: ProjectArgs["approveAll"]): Promise<void> {
  for (const { lead, ...shown } of requests) await act("approve", lead, shown);
}

async function withdrawRequest({ lead, project, turn }: ProjectArgs["withdrawRequest"]): Promise<void> {
  if (findProject(lead, project)?.turn !== turn) return sayStale();
  await act("withdraw", lead, projectAsSeen(liveEnv(), lead, project));
}

function cancelProject(args: ProjectArgs["cancelProject"]): Promise<void> {
  return warningOfRefusal(async () => {
    const { title, lines, input } = await cancelQuestion(liveEnv(), me(), args);
    if (await ask({ title, lines, ok: title })) await act("cancel", args.lead, input);
  });
}

/** Asks which of some actors, and gives its UUID. */
async function pickActor(title: string, label: string, actors: ReturnType<typeof knownActors>, usual?: string) {
  const options = actors.map((actor) => named(actor.value, actor.label));
  const fields = [field("to", label, "select", usual ?? options[0]?.value ?? "", { options })];
  const values = await ask({ title: text(title), fields, ok: text(title) });
  return values && String(values.to);
}

async function handOver({ lead, project }: ProjectArgs["handOver"]): Promise<void> {
  const heirs = workersAmong(liveEnv(), knownActors()).filter(({ value }) => value !== lead);
  const to = await pickActor("project.handOver", "project.newLead", heirs);
  if (to) await act("handOver", lead, { project, to });
}

async function recoverLoan({ loan }: ProjectArgs["recoverLoan"]): Promise<void> {
  const actors = knownActors();
  const stash = firstStash(liveEnv(), actors);
  const to = await pickActor("loan.giveBack", "loan.to", actors, stash);
  if (to) await act("recoverLoan", to, { key: loan });
}

function withArgs<Args>(handler: (args: Args) => unknown): Actions[string] {
  return (_event, target) => handler(argsOf<Args>(target));
}

/** For any window or card that shows a project, or the notices about projects. */
export const PROJECT_ACTIONS = {
  enterResult: withArgs(enterResult),
  rollSeveral: withArgs(rollSeveral),
  changeRequest: withArgs(changeRequest),
  rejectRequest: withArgs(rejectRequest),
  approveAll: withArgs(approveAll),
  withdrawRequest: withArgs(withdrawRequest),
  amendProject: withArgs(({ lead, ...project }: ProjectArgs["amendProject"]) => openAmend(lead, project)),
  cancelProject: withArgs(cancelProject),
  handOver: withArgs(handOver),
  recoverLoan: withArgs(recoverLoan),
} satisfies Record<keyof ProjectArgs, Actions[string]>;

export const PROJECT_PARTIALS = ["project/full", "project/body", "project/request"];

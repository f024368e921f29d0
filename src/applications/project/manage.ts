import { text, type Text } from "../../core/text";
import { cannotWork } from "../../domain/inventory/stash";
import { cancelTerms } from "../../domain/projects/cancel";
import { hasConsented, partiesTo } from "../../domain/projects/consent";
import type { SeenProject } from "../../domain/projects/known-projects";
import { isGranted } from "../../domain/settings/grants";
import { approvalOf, rulesetOf } from "../../domain/settings/options";
import { liveEnv, me } from "../../foundry/world";
import { actorOf, type Env } from "../../model/ports/env";
import type { OpenProject, Project } from "../../model/records/project";
import { act } from "../kit/act";
import { knownActors } from "../kit/actors";
import { field, named } from "../kit/form";
import { ask } from "../kit/prompt";
import type { Button, View } from "../kit/view";
import { openAmend } from "./amend";
import { discardButton } from "./stranded";

function cancelLines({ job, settings, name }: OpenProject, terms: ReturnType<typeof cancelTerms>): Text[] {
  const { receives, items, pays, minutes } = terms;
  const day = rulesetOf(job.ruleset).dayMinutes(job, settings);
  const lines = [text("project.cancelAsk", { name, worth: { money: receives } })];
  if (items) lines.push(text("project.cancelIngredients", { count: items }));
  if (minutes) lines.push(text("project.cancelCosts", { time: { minutes, day }, fees: { money: pays } }));
  return lines;
}

async function cancel(lead: string, { project, knowsOutlook }: SeenProject<OpenProject>): Promise<void> {
  const agreed = knowsOutlook ? cancelTerms(liveEnv(), lead, project) : undefined;
  const lines = agreed ? cancelLines(project, agreed) : [text("secret.cancel", { name: project.name })];
  if (await ask({ title: text("project.cancel"), lines, ok: text("project.cancel") }))
    await act("cancel", lead, { project: project.id, agreed });
}

async function handOver(lead: string, { id }: Project): Promise<void> {
  const options = knownActors()
    .filter(({ value }) => value !== lead && !cannotWork(liveEnv(), value).length)
    .map(({ value, label }) => named(value, label));
  const fields = [field("to", "project.newLead", "select", options[0]?.value ?? "", { options })];
  const values = await ask({ title: text("project.handOver"), fields, ok: text("project.handOver") });
  if (values) await act("handOver", lead, { project: id, to: String(values.to) });
}

/** What can be done to a project, as against in it. */
export function management(view: View, env: Env, lead: string, seen: SeenProject<OpenProject>): Button[] {
  const { project, veil } = seen;
  const { id, isGM } = me();
  const owner = env.world.owns(id, lead);
  const idle = project.phase !== "awaiting-approval";
  const trusted = isGranted(env, "trusted", lead, project.id);
  const button = (key: string, icon: string, run: () => unknown, about = project.name): Button =>
    view.button(text(key), run, { icon, about });
  const leaving =
    owner || !idle
      ? []
      : partiesTo(project).filter((uuid) => env.world.owns(id, uuid) && hasConsented(env, lead, project, uuid));
  return [
    owner && !veil && project.phase === "active" && button("crew.change", "users", () => openAmend(lead, project)),
    isGM &&
      approvalOf(env, rulesetOf(project.job.ruleset)) === "every" &&
      button(trusted ? "approval.untrust" : "approval.trust", "handshake", () =>
        act("trust", lead, { project: project.id, trusted: !trusted }),
      ),
    isGM && idle && button("project.handOver", "people-arrows", () => handOver(lead, project)),
    owner && idle && button("project.cancel", "ban", () => cancel(lead, seen)),
    isGM && discardButton(view, lead, project.id, project.name),
    ...leaving.map((member) =>
      button(
        "crew.leave",
        "door-open",
        () => act("consent", lead, { project: project.id, member, agree: false }),
        actorOf(env, member).name,
      ),
    ),
  ].flatMap((entry) => entry || []);
}

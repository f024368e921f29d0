import { queueOf } from "../../domain/passing-days/queue";
import { stepsWaiting } from "../../domain/projects/chain-order";
import { hasConsented, partiesTo } from "../../domain/projects/consent";
import { askerOf, mayWithdraw } from "../../domain/projects/pending";
import { isGranted } from "../../domain/settings/grants";
import { approvalOf, rulesetOf } from "../../domain/settings/options";
import { actorOf } from "../../model/ports/env";
import { kindOfWork } from "../../model/work/kind";
import { present, type Button } from "../kit/buttons";
import { action, asking, discardAction, sending, type ViewedProject } from "./actions";
import { enterResultAction } from "./work";

function cancelAction({ lead, project }: ViewedProject, wholeChain = false): Button {
  const kind = kindOfWork(project);
  const intent = kind.hasCost
    ? asking("cancelProject", { lead, project: project.id, wholeChain })
    : sending("cancel", lead, { project: project.id });
  return action(wholeChain ? "chain.cancel" : kind.cancelLabel(project), "ban", project.name, intent);
}

function queueActions({ env, lead, project: { id, name } }: ViewedProject): Button[] {
  const queue = queueOf(env, lead).map((queued) => queued.id);
  const place = queue.indexOf(id);
  const rest = queue.filter((other) => other !== id);
  const reorder = (key: string, icon: string, projects: string[]): Button =>
    action(key, icon, name, sending("enqueue", lead, { projects }));
  if (place < 0) return [reorder("downtime.queue", "plus", [...queue, id])];
  const sooner = place ? [reorder("downtime.sooner", "arrow-up", rest.toSpliced(place - 1, 0, id))] : [];
  return [...sooner, reorder("downtime.unqueue", "pause", rest)];
}

function ownerActions(viewed: ViewedProject): Button[] {
  const { lead, project, redaction } = viewed;
  if (!kindOfWork(project).usesCrew) return [cancelAction(viewed)];
  const actions = queueActions(viewed);
  if (project.phase === "active" && !redaction) {
    actions.unshift(
      action(
        "crew.change",
        "users",
        project.name,
        asking("amendProject", { lead, id: project.id, name: project.name }),
      ),
    );
  }
  if (project.phase === "awaiting-approval") return actions;
  const isChained = stepsWaiting(viewed.env, lead, project).length > 0;
  return [...actions, cancelAction(viewed), ...present(isChained && cancelAction(viewed, true))];
}

function leaveActions({ env, user, lead, project }: ViewedProject): Button[] {
  if (project.phase === "awaiting-approval") return [];
  return partiesTo(project)
    .filter((uuid) => env.world.owns(user.id, uuid) && hasConsented(env, lead, project, uuid))
    .map((member) => {
      const leave = sending("consent", lead, { project: project.id, member, agree: false });
      return action("crew.leave", "door-open", actorOf(env, member).name, leave);
    });
}

function gmActions({ env, lead, project: { id, name, job, phase } }: ViewedProject): Button[] {
  const actions: Button[] = [];
  if (approvalOf(env, rulesetOf(job.ruleset)) === "every") {
    const trusted = !isGranted(env, "trusted", lead, id);
    const trust = sending("trust", lead, { project: id, trusted });
    actions.push(action(trusted ? "approval.trust" : "approval.untrust", "handshake", name, trust));
  }
  if (phase !== "awaiting-approval") {
    actions.push(action("project.handOver", "people-arrows", name, asking("handOver", { lead, project: id })));
  }
  return [...actions, discardAction(lead, id, name)];
}

function withdrawAction({ env, user, lead, project }: ViewedProject): Button | undefined {
  if (user.isGM || !mayWithdraw(project) || !env.world.owns(user.id, askerOf(lead, project))) return undefined;
  const withdraw = asking("withdrawRequest", { lead, project: project.id, turn: project.turn });
  return action("approval.withdraw", "rotate-left", project.name, withdraw);
}

/** What is seldom done, and so goes under ⋯. */
export function rareActions(viewed: ViewedProject): Button[] {
  const { env, user, lead } = viewed;
  return [
    ...present(enterResultAction(viewed), withdrawAction(viewed)),
    ...(env.world.owns(user.id, lead) ? ownerActions(viewed) : leaveActions(viewed)),
    ...(user.isGM ? gmActions(viewed) : []),
  ];
}

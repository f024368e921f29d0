import * as v from "valibot";
import type { Json } from "../../core/json";
import type { Lot } from "../../model/records/material";
import {
  EndedProject,
  type ActiveProject,
  type AwaitingProject,
  type OpenProject,
  type Project,
  type ProposedProject,
  type StartedProject,
  type WaitingChecks,
} from "../../model/records/project";
import type { Ending } from "../../rules/contract/ruleset";

// proposed → active ⇄ awaiting-approval, and from any of them to ended.

export function started(proposed: ProposedProject, state: Json, held: Lot[]): ActiveProject {
  const { use, doubted, allowable, agreed, ...kept } = proposed;
  const untouched = { requests: [], invited: [], asked: {}, opened: {}, trail: [], reached: null, banked: 0 };
  return { ...kept, ...untouched, phase: "active", state, held };
}

export function awaitingApproval(project: StartedProject, pending: WaitingChecks): AwaitingProject {
  return { ...project, phase: "awaiting-approval", pending };
}

export function resumed({ pending, ...project }: AwaitingProject): ActiveProject {
  return { ...project, phase: "active" };
}

export function ended(project: OpenProject, ending: Ending, rejection?: string): EndedProject {
  // Parsing drops all that only an open project needs.
  return v.parse(EndedProject, { ...project, phase: "ended", ending, rejection });
}

/** As the API tells it. */
export function statusOf(project: Project): "active" | "awaiting-approval" | Ending {
  if (project.phase === "ended") return project.ending;
  return project.phase === "active" && !project.daysAsked ? "active" : "awaiting-approval";
}

export type Standing = ReturnType<typeof statusOf> | "rejected";

/** As users are told it: a start that the GM rejected is not called cancelled. */
export function standingOf(project: Project): Standing {
  return project.phase === "ended" && project.rejection !== undefined ? "rejected" : statusOf(project);
}

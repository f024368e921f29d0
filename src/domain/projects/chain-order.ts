import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { isOpen, type OpenProject, type ProposedProject } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import type { ProjectDraft } from "../../model/work/project-draft";
import { asSeen, stillAsSeen } from "../items/verification";
import { useOf } from "../items/work-on";
import { saveProject } from "./draft";

// A chain is some projects of one lead that share an id. Each starts when those before it have ended.

/** Its open projects, in order. */
export function stepsOf(env: Env, lead: string, chain: string | undefined): OpenProject[] {
  if (!chain) return [];
  return projectsOf(actorOf(env, lead))
    .filter(isOpen)
    .filter((project) => project.chain === chain);
}

export function stepBefore(env: Env, lead: string, { chain, number }: ProposedProject): OpenProject | undefined {
  return stepsOf(env, lead, chain).findLast((other) => other.number < number);
}

/** The other steps of its chain that have yet to start. */
export function stepsWaiting(env: Env, lead: string, { chain, id }: OpenProject): ProposedProject[] {
  return stepsOf(env, lead, chain).flatMap((other) => (other.phase === "proposed" && other.id !== id ? other : []));
}

/** What a step makes was ordered for the later ones, so they use it whatever its quality. */
export function passOn({ context, lead, project }: ProjectDraft, items: ItemData[]): void {
  for (const later of stepsWaiting(context, lead, project)) {
    const made = items.map((item) => asSeen(context, item));
    saveProject(context, lead, { ...later, passed: [...(later.passed ?? []), ...made] });
  }
}

/** The UUIDs of what was passed on. Whatever its owner has since changed or put to use is theirs to keep. */
export function passedOn(env: Env, { passed = [] }: ProposedProject): string[] {
  return passed
    .flatMap((seen) => stillAsSeen(env, seen) ?? [])
    .filter((item) => !useOf(env, item))
    .map(({ uuid }) => uuid);
}

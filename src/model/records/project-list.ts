import { cached } from "../../core/cache";
import { flagEntries, flagOf } from "../../core/flags";
import type { Reading } from "../../core/records";
import { text, type Text } from "../../core/text";
import { inherited } from "../../core/uuids";
import type { Ruleset } from "../../rules/contract/ruleset";
import { findRuleset } from "../../rules/registry";
import type { Env } from "../ports/env";
import type { ActorData } from "../ports/world";
import { goodsRecord } from "./goods";
import { isOpen, isStarted, projectRecord, type OpenProject, type Project } from "./project";

/** The project as its ruleset's present version has it. Only shapes are checked, so a stricter rule strands nothing. */
function underRuleset(project: OpenProject, ruleset: Ruleset): Reading<Project> {
  const { version = 1 } = ruleset;
  if (project.rulesVersion > version) return { fault: "newer" };
  const stored = { job: project.job, settings: project.settings, state: isStarted(project) ? project.state : null };
  const isOld = project.rulesVersion < version;
  const { job, settings, state } = (isOld && ruleset.migrate?.(stored, project.rulesVersion)) || stored;
  const current = { ...project, job, settings, rulesVersion: version };
  if (!isStarted(current)) return { value: current };
  return ruleset.readState(state) === undefined ? { fault: "damaged" } : { value: { ...current, state } };
}

function parse(raw: unknown): Reading<Project> {
  const reading = projectRecord.read(raw);
  if (!reading.value || !isOpen(reading.value)) return reading;
  const ruleset = findRuleset(reading.value.job.ruleset);
  try {
    return ruleset ? underRuleset(reading.value, ruleset) : reading;
  } catch (error) {
    // Another module's ruleset must not make the actor's other projects unreadable.
    console.warn(error);
    return { fault: "damaged" };
  }
}

const read = cached(300, parse);

/** Whether the project came with a copy of the actor that started it. What the stash gave is held by the original. */
export function isCopied({ uuid, source }: Pick<ActorData, "uuid" | "source">, id: string): boolean {
  const home = read(flagOf(source, `projects.${id}`)).value?.home;
  return Boolean(home) && home !== uuid;
}

export function notFromStash<Held extends { stash: boolean }>(held: Held[]): Held[] {
  return held.filter(({ stash }) => !stash);
}

/** Version 2 stored an enchanting as a craft, and only its goods tell the two apart. */
function withTrueKind({ source }: ActorData, project: Project): Project {
  if (project.work.kind !== "craft" || !project.target) return project;
  const isEnchanting = goodsRecord.read(flagOf(source, `goods.${project.id}`)).value?.enchanting?.onto !== undefined;
  return isEnchanting ? { ...project, work: { kind: "enchant" } } : project;
}

export function projectReadings(actor: ActorData): { id: string; project?: Project; fault?: Text }[] {
  // A system copies an actor's flags to its passing shape, and a project lives once.
  if (actor.trueForm) return [];
  return flagEntries(actor.source, "projects").flatMap(([id, raw]) => {
    const { value, fault } = read(raw);
    const project = value && withTrueKind(actor, value);
    const what = text("stored.project", { id, name: actor.name });
    if (!project || project.id !== id) return { id, fault: text(`stored.${fault ?? "damaged"}`, { what }) };
    if (inherited(actor.uuid, project.home)) return [];
    const { ruleset } = project.job;
    if (isOpen(project) && !findRuleset(ruleset)) return { id, fault: text("workshop.noRuleset", { id: ruleset }) };
    if (isStarted(project) && isCopied(actor, id))
      return { id, project: { ...project, held: notFromStash(project.held) } };
    return { id, project };
  });
}

/** Oldest first. */
export function projectsOf(actor: ActorData): Project[] {
  return projectReadings(actor)
    .flatMap(({ project }) => project ?? [])
    .sort((a, b) => a.number - b.number);
}

/** Every open project in the world. */
export function allProjects({ world }: Env): { lead: string; project: OpenProject }[] {
  return world.actors().flatMap((actor) =>
    projectsOf(actor)
      .filter(isOpen)
      .map((project) => ({ lead: actor.uuid, project })),
  );
}

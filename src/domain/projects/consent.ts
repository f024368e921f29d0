import * as v from "valibot";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import { Consent, consentRecord } from "../../model/records/approvals";
import { isOpen, type Project } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import { playersOf } from "../users/users";

/** The item of this actor's that the project works on, if any. */
function lentBy(project: Project, actor: string): string | null {
  return project.target?.actor === actor ? project.target.item : null;
}

/** Whoever can write to the lead could write to this actor anyway. */
function sharesOwners(env: Env, lead: string, actor: string): boolean {
  return playersOf(env, lead).every((user) => env.world.owns(user, actor));
}

export function hasConsented(env: Env, lead: string, project: Project, uuid: string): boolean {
  const actor = env.world.actor(uuid);
  if (!actor) return false;
  const fits = (given: v.InferOutput<typeof Consent>): boolean =>
    given.lead === lead && given.project === project.id && given.item === lentBy(project, uuid);
  return sharesOwners(env, lead, uuid) || consentRecord.read(actor).list.some(fits);
}

/** The other actors that the project involves. */
export function partiesTo(project: Project): string[] {
  const crew = project.crew.flatMap(({ uuid, gone }) => (gone ? [] : uuid));
  return [...new Set([...crew, ...(project.target?.actor ? [project.target.actor] : [])])];
}

export function awaitedFrom(env: Env, lead: string, project: Project): string[] {
  return partiesTo(project).filter((uuid) => env.world.actor(uuid) && !hasConsented(env, lead, project, uuid));
}

export function setConsent(context: Context, lead: string, project: Project, uuid: string, given: boolean): void {
  const live = (consent: v.InferOutput<typeof Consent>): boolean => {
    const actor = context.world.actor(consent.lead);
    return (
      consent.project !== project.id && !!actor && projectsOf(actor).some((p) => p.id === consent.project && isOpen(p))
    );
  };
  const list = consentRecord.read(actorOf(context, uuid)).list.filter(live);
  if (given) list.push({ lead, project: project.id, item: lentBy(project, uuid) });
  consentRecord.write(context, uuid, { list });
}

/** The sender consents for each awaited actor that they own. */
export function consentForOwn(context: Context, lead: string, project: Project): void {
  for (const uuid of awaitedFrom(context, lead, project)) {
    if (context.world.owns(context.sender.id, uuid)) setConsent(context, lead, project, uuid, true);
  }
}

/** Lets this command change an actor of the project's, if it has consented. */
export function permit(context: Context, lead: string, project: Project, uuid: string): boolean {
  const allowed = uuid === lead || (partiesTo(project).includes(uuid) && hasConsented(context, lead, project, uuid));
  if (allowed) context.permitted.add(uuid);
  return allowed;
}

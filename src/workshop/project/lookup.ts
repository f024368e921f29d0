import { flagOf } from "../../ledger/paths";
import { fromCoins } from "../../rules/numbers";
import type { Quote } from "../../rules/ruleset";
import { refuse, text, type Text } from "../../rules/text";
import { actorOf, type Env } from "../env";
import { rulesetOf } from "../settings/options";
import type { ActorData, ItemData, World } from "../world";
import { isOpen, projectReadings, projectsOf, type Project } from "./project";

/** What is wrong with the projects that cannot be read. They are left as they are. */
export function projectFaults(actor: ActorData): Text[] {
  return projectReadings(actor).flatMap(({ fault }) => fault ?? []);
}

export function projectOf(actor: ActorData, id: string): Project {
  const { project, fault } = projectReadings(actor).find((reading) => reading.id === id) ?? {};
  return project ?? refuse(fault?.key ?? "workshop.noProject", fault?.values);
}

/** The project exactly as stored. An approval names this, so it holds only for what the GM saw. */
export function fingerprintOf(actor: ActorData, id: string): string {
  return String(flagOf(actor.source, `projects.${id}`));
}

/** The actor at a place in the crew. The lead answers for the unnamed and the gone. */
export function memberAt(lead: string, project: Project, who: number): string {
  const member = project.crew[who - 1];
  return member && !member.gone ? member.uuid : lead;
}

export function rollerName(env: Env, lead: string, { crew }: Project, who: number): Text | string {
  return who ? (crew[who - 1]?.name ?? text("project.hand", { number: who - crew.length })) : actorOf(env, lead).name;
}

export function quoteOf({ job, settings, name }: Project): Quote {
  const quote = rulesetOf(job.ruleset).quote(job, settings);
  return quote.ok ? quote : refuse("stored.damaged", { what: name });
}

/** An amount in the coins that the project began with, in the main currency. The GM may have changed coins since. */
export function worthOf({ job }: Project, coins: number): number {
  return fromCoins(coins, Number(job.coin));
}

export function waitsForGM({ pending, requests }: Project): boolean {
  return pending !== null || requests.length > 0;
}

/** Every open project in the world. */
export function allProjects({ world }: Env): { lead: string; project: Project }[] {
  return world.actors().flatMap((actor) =>
    projectsOf(actor)
      .filter(isOpen)
      .map((project) => ({ lead: actor.uuid, project })),
  );
}

const openProjects = new WeakMap<World, ReturnType<typeof allProjects>>();

/** The open projects that repair or improve the item. */
export function workOn(env: Env, item: ItemData): Project[] {
  const all = openProjects.get(env.world) ?? allProjects(env);
  openProjects.set(env.world, all);
  const isOnIt = ({ lead, project: { job, target } }: (typeof all)[number]): boolean =>
    job.task !== "craft" && target?.item === item.source._id && (target.actor ?? lead) === item.actor;
  return all.filter(isOnIt).map(({ project }) => project);
}

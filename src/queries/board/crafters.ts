import { text, type Value } from "../../core/text";
import { partyOf } from "../../domain/passing-days/party";
import { isExpected } from "../../domain/passing-days/stops";
import type { Viewer } from "../../domain/users/secret";
import { actorOf, type Env } from "../../model/ports/env";
import { planFor } from "../activities/plan";
import { button, present } from "../kit/buttons";
import type { Row } from "../kit/widgets";
import { freeDays } from "../project/downtime";
import { projectsJoinedBy, projectsLedBy, type ProjectView } from "../project/view";

/** One character, with the projects that the user may see. */
export interface Crafter {
  uuid: string;
  name: string;
  isPlayed: boolean;
  projects: ProjectView[];
}

/** A row, and the project under it while that is unfolded. */
export interface BoardLine {
  id: string;
  rows: [Row];
  unfolded?: ProjectView;
}

/** By a project's id, whether the user has unfolded or folded it. */
export type Folds = Record<string, boolean>;

/** The party, and then anyone else who leads a project that the user may see. */
export function craftersOf(env: Env, user: Viewer): Crafter[] {
  const party = partyOf(env);
  const everyone = new Set([...party, ...env.world.actors().map(({ uuid }) => uuid)]);
  return [...everyone].flatMap((uuid) => {
    const projects = projectsLedBy(env, user, uuid);
    const isPlayed = party.includes(uuid);
    return isPlayed || projects.length ? { uuid, name: actorOf(env, uuid).name, isPlayed, projects } : [];
  });
}

function statusOf({ stop, timeLeft, ending }: ProjectView): Value | undefined {
  return stop ? text(`overview.waits.${stop.code}`, { names: { list: stop.names } }) : (timeLeft ?? ending);
}

function needsUser({ stop, request, invitations }: ProjectView): boolean {
  const hasAnswer = [request, ...invitations].some((asked) => asked?.buttons?.length);
  return hasAnswer || (stop?.yours === true && !isExpected(stop));
}

function projectLine(project: ProjectView, folds: Folds): BoardLine {
  const { id, img, name, title, setAside, progress, banked, stop, more } = project;
  const isUnfolded = folds[id] ?? needsUser(project);
  const toggle = { id, unfold: !isUnfolded };
  const row: Row = {
    id,
    img,
    name,
    chips: present(setAside && { label: text("downtime.setAside") }),
    open: button(title, "fold", toggle, { pressed: isUnfolded }),
    more,
  };
  if (isUnfolded) return { id, rows: [row], unfolded: { ...project, more: [] } };
  const review = button(text("overview.review"), "fold", toggle, { look: "primary", about: name });
  const brief = {
    detail: banked,
    progress: progress ?? { percent: 0, label: name },
    status: statusOf(project),
    tone: stop && ("accent" as const),
    buttons: present(needsUser(project) && review),
  };
  return { id, rows: [{ ...row, ...brief }] };
}

function headingLine(env: Env, user: Viewer, { uuid, name }: Crafter, days: number | undefined): BoardLine {
  const joined = projectsJoinedBy(env, user, uuid).filter(({ invitations }) => !invitations.length);
  const helps = joined.length > 0 && text("overview.helps", { names: { list: joined.map((one) => one.name) } });
  const plans = present(planFor(env, user, uuid, days), helps);
  const chips = plans.length ? [] : [{ label: text("overview.idle"), tone: "accent" as const }];
  const { img } = actorOf(env, uuid);
  const row = { id: uuid, heading: true, img, name, chips, detail: { list: plans }, status: freeDays(env, uuid) };
  return { id: uuid, rows: [row] };
}

/** Requests for the user come first. `days` are those that the GM is about to pass. */
export function linesOf(env: Env, user: Viewer, crafters: Crafter[], folds: Folds, days?: number): BoardLine[] {
  const requests = crafters.flatMap(({ projects }) => projects).filter(({ request }) => request?.buttons.length);
  const heading: BoardLine = {
    id: "requests",
    rows: [{ id: "requests", heading: true, name: text("overview.requests") }],
  };
  return [
    ...(requests.length ? [heading, ...requests.map((project) => projectLine(project, folds))] : []),
    ...crafters.flatMap((crafter) => [
      headingLine(env, user, crafter, days),
      ...crafter.projects
        .filter((project) => !requests.includes(project))
        .map((project) => projectLine(project, folds)),
    ]),
  ];
}

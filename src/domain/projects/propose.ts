import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import { isOpen, type Project, type ProposedProject } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import type { Spec } from "../../model/records/spec";
import { Work } from "../../model/records/work";
import { unconfirmedNumbers } from "../crafters/confirmation";
import { asSeen, doubtsAbout } from "../items/belief";
import { isShown } from "../items/known-items";
import { faceOf } from "../items/marks";
import { shownName } from "../items/plain";
import type { Appraisal } from "../jobs/appraise";
import { renamedIn, startTerms } from "../jobs/needs";
import { demandFor } from "../jobs/obstacles";
import { itemRequests, requestsFor } from "../jobs/requests";
import { productItem, reliedOn, suppliedBase, type Original } from "../jobs/source";
import { mustKnowOf } from "../users/known-actors";
import { nextNumber } from "./draft";
import { BLANK_IMG } from "./known-projects";
import { acceptedFrom } from "./read";

const MOST_OPEN = 30;

async function targetOf(
  context: Context,
  lead: string,
  spec: Spec,
  source: Original | undefined,
  { basis }: Appraisal,
): Promise<Project["target"]> {
  const making = spec.task === "craft";
  if (making && !spec.target) return null;
  const found = making ? await context.world.item(spec.target) : source?.item;
  const item = found && isShown(context, context.sender, found) ? found : undefined;
  if (!item) mustKnowOf(context, context.sender, spec.target);
  const holder = actorOf(context, item ? (item.actor ?? refuse("workshop.notOwned")) : spec.target);
  return {
    actor: holder.uuid === lead ? null : holder.uuid,
    item: item?.source._id ?? null,
    name: item ? faceOf(context, item).name : holder.name,
    condition: basis.condition ?? null,
  };
}

/** A project as it is before it starts: it holds nothing, makes nothing and asks nothing. */
export function newProject(
  context: Context,
  lead: string,
  { ruleset, job, basis, quote }: Appraisal,
  name: string,
): Omit<ProposedProject, "work"> {
  const isFull = projectsOf(actorOf(context, lead)).filter(isOpen).length >= MOST_OPEN;
  if (isFull) refuse("workshop.tooManyProjects", { count: MOST_OPEN });
  return {
    id: context.dice.newId(),
    home: lead,
    number: nextNumber(context, lead),
    name,
    img: BLANK_IMG,
    source: null,
    phase: "proposed",
    subject: basis.subject,
    given: basis.given,
    numbers: unconfirmedNumbers(context, [lead, ...basis.crew.map(({ uuid }) => uuid)]),
    job,
    settings: basis.settings,
    rulesVersion: ruleset.version ?? 1,
    quote: quote.ok ? acceptedFrom(quote) : undefined,
    crew: basis.crew.map((member) => ({ ...member, name: actorOf(context, member.uuid).name })),
    target: null,
    use: [],
    doubted: [],
    allowable: false,
    agreed: {},
    buyMissing: false,
    fromStash: false,
    toStash: false,
    turn: 0,
    requests: [],
    tally: { checks: 0, minutes: 0, lost: 0, returned: 0, paid: 0 },
    queued: null,
  };
}

/** A scroll or an enchanted item goes by what it will be. */
function faceOfWork(env: Env, spec: Spec, source: Original | undefined): { name: string; img: string } {
  const item = source && productItem(source);
  const itemName = item && (source.facts.disguise?.name ?? shownName(env, item));
  const name = spec.name.trim() || itemName || refuse("workshop.needsName");
  return {
    name: spec.task === "craft" || spec.name ? name : env.world.say(text(`project.named.${spec.task}`, { name })),
    img: spec.img || (item && faceOf(env, item).img) || BLANK_IMG,
  };
}

function workOnItem(spec: Spec, source: Original | undefined): Work {
  if (spec.task !== "craft") return { kind: "repair" };
  return { kind: suppliedBase(source) ? "enchant" : "craft" };
}

/** What a project keeps of the item that it makes or works on. One that is enchanted in place is its target. */
export async function aboutItem(
  context: Context,
  lead: string,
  spec: Spec,
  source: Original | undefined,
  appraisal: Appraisal,
): Promise<ProposedProject> {
  const { name, img } = faceOfWork(context, spec, source);
  const target = suppliedBase(source)?.uuid ?? spec.target;
  const carried = source ? reliedOn(source).filter((item) => item.actor) : [];
  return {
    ...newProject(context, lead, appraisal, name),
    work: workOnItem(spec, source),
    img,
    source: source?.key ?? null,
    target: await targetOf(context, lead, { ...spec, target }, source, appraisal),
    doubted: carried.filter((item) => doubtsAbout(context, item).length).map((item) => asSeen(context, item)),
    allowable: spec.task === "craft" && source !== undefined && itemRequests(context, source).length > 0,
    ...(source?.facts.disguise && { unidentified: true }),
    toStash: spec.toStash,
  };
}

/** A project of the lead's own work. */
export async function propose(
  context: Context,
  lead: string,
  spec: Spec,
  source: Original | undefined,
  appraisal: Appraisal,
): Promise<ProposedProject> {
  const project = await aboutItem(context, lead, spec, source, appraisal);
  const demand = demandFor(spec, source, appraisal);
  const renamed = renamedIn(context, lead, demand).map((item) => asSeen(context, item));
  return {
    ...project,
    use: spec.use,
    doubted: [...project.doubted, ...renamed],
    agreed: demand ? startTerms(context, lead, demand) : {},
    buyMissing: spec.buyMissing,
    fromStash: spec.fromStash,
    requests: requestsFor(context, context.sender, lead, spec, source, appraisal),
  };
}

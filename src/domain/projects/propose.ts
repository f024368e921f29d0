import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { JobInput } from "../../model/records/job-input";
import { isOpen, type Project, type ProposedProject } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import type { Work } from "../../model/records/work";
import { unconfirmedNumbers } from "../crafters/confirmation";
import { fingerprintOf } from "../items/figures";
import { isShown } from "../items/known-items";
import { faceOf } from "../items/marks";
import { shownName } from "../items/plain";
import { asSeen, whyUnverified } from "../items/verification";
import { renamedIn, startPrice } from "../jobs/needs";
import { startNeedsFor } from "../jobs/obstacles";
import type { QuotedJob } from "../jobs/quote";
import { itemRequests, requestsFor } from "../jobs/requests";
import { productItem, reliedOn, suppliedBase, type SourceItem } from "../jobs/source-item";
import { mustKnowOf } from "../users/known-actors";
import { nextNumber } from "./draft";
import { BLANK_IMG } from "./known-projects";
import { acceptedFrom } from "./read";

const MOST_OPEN = 30;

async function targetOf(
  context: Context,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
  { jobContext }: QuotedJob,
): Promise<Project["target"]> {
  const making = jobInput.task === "craft";
  if (making && !jobInput.target) return null;
  const found = making ? await context.world.item(jobInput.target) : source?.item;
  const item = found && isShown(context, context.sender, found) ? found : undefined;
  if (!item) mustKnowOf(context, context.sender, jobInput.target);
  const holder = actorOf(context, item ? (item.actor ?? refuse("workshop.notOwned")) : jobInput.target);
  return {
    actor: holder.uuid === lead ? null : holder.uuid,
    item: item?.source._id ?? null,
    name: item ? faceOf(context, item).name : holder.name,
    condition: jobContext.condition ?? null,
    figures: item && fingerprintOf(context, item),
  };
}

/** A project as it is before it starts: it holds nothing, makes nothing and asks nothing. */
export function newProject(
  context: Context,
  lead: string,
  { ruleset, job, jobContext, quote }: QuotedJob,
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
    subject: jobContext.subject,
    given: jobContext.given,
    numbers: unconfirmedNumbers(context, [lead, ...jobContext.crew.map(({ uuid }) => uuid)]),
    job,
    settings: jobContext.settings,
    rulesVersion: ruleset.version ?? 1,
    quote: quote.ok ? acceptedFrom(quote) : undefined,
    crew: jobContext.crew.map((member) => ({ ...member, name: actorOf(context, member.uuid).name })),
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
function faceOfWork(env: Env, jobInput: JobInput, source: SourceItem | undefined): { name: string; img: string } {
  const item = source && productItem(source);
  const itemName = item && (source.facts.disguise?.name ?? shownName(env, item));
  const name = jobInput.name.trim() || itemName || refuse("workshop.needsName");
  return {
    name:
      jobInput.task === "craft" || jobInput.name
        ? name
        : env.world.say(text(`project.named.${jobInput.task}`, { name })),
    img: jobInput.img || (item && faceOf(env, item).img) || BLANK_IMG,
  };
}

function workOnItem(jobInput: JobInput, source: SourceItem | undefined): Work {
  if (jobInput.task !== "craft") return { kind: "repair" };
  return { kind: suppliedBase(source) ? "enchant" : "craft" };
}

/** What a project keeps of the item that it makes or works on. One that is enchanted in place is its target. */
export async function aboutItem(
  context: Context,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
  quotedJob: QuotedJob,
): Promise<ProposedProject> {
  const { name, img } = faceOfWork(context, jobInput, source);
  const target = suppliedBase(source)?.uuid ?? jobInput.target;
  const carried = source ? reliedOn(source).filter((item) => item.actor) : [];
  return {
    ...newProject(context, lead, quotedJob, name),
    work: workOnItem(jobInput, source),
    img,
    source: source?.key ?? null,
    target: await targetOf(context, lead, { ...jobInput, target }, source, quotedJob),
    doubted: carried.filter((item) => whyUnverified(context, item).length).map((item) => asSeen(context, item)),
    allowable: jobInput.task === "craft" && source !== undefined && itemRequests(context, source).length > 0,
    ...(source?.facts.disguise && { unidentified: true }),
    toStash: jobInput.toStash,
  };
}

/** A project of the lead's own work. */
export async function propose(
  context: Context,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
  quotedJob: QuotedJob,
): Promise<ProposedProject> {
  const project = await aboutItem(context, lead, jobInput, source, quotedJob);
  const startNeeds = startNeedsFor(jobInput, source, quotedJob);
  const renamed = renamedIn(context, lead, startNeeds).map((item) => asSeen(context, item));
  return {
    ...project,
    use: jobInput.use,
    doubted: [...project.doubted, ...renamed],
    agreed: startNeeds ? startPrice(context, lead, startNeeds) : {},
    buyMissing: jobInput.buyMissing,
    fromStash: jobInput.fromStash,
    requests: requestsFor(context, context.sender, lead, jobInput, source, quotedJob),
  };
}

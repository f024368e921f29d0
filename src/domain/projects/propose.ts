import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import type { Project, ProposedProject } from "../../model/records/project";
import type { Spec } from "../../model/records/spec";
import { unconfirmedNumbers } from "../crafters/confirmation";
import { asSeen, doubtsAbout } from "../items/belief";
import { isShown } from "../items/known-items";
import { faceOf } from "../items/marks";
import { shownName } from "../items/plain";
import type { Appraisal } from "../jobs/appraise";
import { renamedIn, startTerms } from "../jobs/needs";
import { demandFor } from "../jobs/obstacles";
import { itemRequests, requestsFor } from "../jobs/requests";
import type { Original } from "../jobs/source";
import { mustKnowOf } from "../users/known-actors";
import { nextNumber } from "./draft";
import { BLANK_IMG } from "./known-projects";
import { acceptedFrom } from "./read";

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

/** A project as it is before it starts, holding nothing. */
export async function propose(
  context: Context,
  lead: string,
  spec: Spec,
  source: Original | undefined,
  appraisal: Appraisal,
): Promise<ProposedProject> {
  const { ruleset, job, basis } = appraisal;
  const demand = demandFor(spec, source, appraisal);
  const doubted = [
    ...(source?.item.actor && doubtsAbout(context, source.item).length ? [source.item] : []),
    ...renamedIn(context, lead, demand),
  ];
  const face = source && faceOf(context, source.item);
  const itemName = source && (source.facts.disguise?.name ?? shownName(context, source.item));
  const name = spec.name.trim() || itemName || refuse("workshop.needsName");

  return {
    id: context.dice.newId(),
    home: lead,
    number: nextNumber(context, lead),
    name: spec.task === "craft" || spec.name ? name : context.world.say(text(`project.named.${spec.task}`, { name })),
    img: spec.img || face?.img || BLANK_IMG,
    source: source?.key ?? null,
    phase: "proposed",
    subject: basis.subject,
    given: basis.given,
    numbers: unconfirmedNumbers(context, [lead, ...basis.crew.map(({ uuid }) => uuid)]),
    job,
    settings: basis.settings,
    rulesVersion: ruleset.version ?? 1,
    quote: demand && acceptedFrom(demand.quote),
    crew: basis.crew.map((member) => ({ ...member, name: actorOf(context, member.uuid).name })),
    target: await targetOf(context, lead, spec, source, appraisal),
    use: spec.use,
    doubted: doubted.map((item) => asSeen(context, item)),
    allowable: spec.task === "craft" && source !== undefined && itemRequests(context, source).length > 0,
    ...(source?.facts.disguise && { unidentified: true }),
    agreed: demand ? startTerms(context, lead, demand) : {},
    buyMissing: spec.buyMissing,
    fromStash: spec.fromStash,
    toStash: spec.toStash,
    turn: 0,
    requests: requestsFor(context, context.sender, lead, spec, source, appraisal),
    tally: { checks: 0, minutes: 0, lost: 0, returned: 0, paid: 0 },
    queued: null,
  };
}

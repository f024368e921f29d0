import { largestBelow } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { freeDaysOf } from "../../domain/crafters/calendar";
import { money } from "../../domain/inventory/coin";
import { firstAsks, plannedMinutes } from "../../domain/jobs/figures";
import { startPrice, startWarnings, wants } from "../../domain/jobs/needs";
import { obstaclesTo, standingObstacles } from "../../domain/jobs/obstacles";
import { requestsFor } from "../../domain/jobs/requests";
import { isDecision } from "../../domain/projects/asks";
import { isInstant } from "../../domain/projects/begin";
import { isTooLongForNow } from "../../domain/projects/days-needed";
import { MOST_ON_LIST } from "../../model/records/shopping-list";
import type { ShownPrice } from "../../model/records/shown-price";
import type { JobField } from "../../rules/contract/field";
import { button, present, type Button } from "../kit/buttons";
import type { Notice } from "../kit/widgets";
import { chainRequests } from "./chain";
import type { CraftState } from "./state";

export interface FooterView {
  problems: Text[];
  notices: Notice[];
  buttons: Button[];
  more: Button[];
}

/** What a start button showed. */
export interface StartArgs {
  agreed?: ShownPrice;
  buyMissing: boolean;
  overrule?: boolean;
  /** The work is done straight away. */
  finishes?: boolean;
}

/** An order that is too large, as batches of `size`. */
export interface BatchesArgs {
  name: string;
  total: number;
  size: number;
}

/** Whether nobody need be waited for, and no wages run up, once it has started. */
function canFinishAtOnce(craftState: CraftState): boolean {
  const {
    jobInput,
    quotedJob: { quote },
  } = craftState;
  if (!quote.ok || quote.fees || jobInput.target) return false;
  const [ask] = firstAsks(craftState.quotedJob);
  return ask !== undefined && !isDecision(ask);
}

/** Longer work is more likely to be left to downtime, unless it is to get something back into use. */
function isWantedNow({ jobInput, source, quotedJob }: CraftState): boolean {
  const { ruleset, job, jobContext, quote } = quotedJob;
  const isShort = quote.ok && plannedMinutes({ ...quotedJob, quote }) <= ruleset.dayMinutes(job, jobContext.settings);
  return source !== undefined && (isShort || jobInput.task === "repair");
}

/** Whether doing it now would run out of downtime, and so ask the GM for days. */
function lacksDowntime({ env, user, lead, quotedJob }: CraftState): boolean {
  const { ruleset, job, jobContext, quote } = quotedJob;
  const minutes = quote.ok ? plannedMinutes({ ...quotedJob, quote }) : 0;
  const free = freeDaysOf(env, lead) * ruleset.dayMinutes(job, jobContext.settings);
  return isTooLongForNow(env, user, minutes) && free < Math.max(1, minutes);
}

/** The main button first. */
function startButtons(craftState: CraftState, args: StartArgs, asksGM: boolean, disabled: boolean): Button[] {
  const { env, jobInput } = craftState;
  const cost = money(env, craftState.cost?.paid ?? 0);
  const names = { list: craftState.preview.invited };
  const start = (kind: string, finishes = false): Button => {
    const label = text(`craft.main.${kind}.${cost.money ? "paying" : "free"}`, { cost, names });
    return button(label, "craftStart", { ...args, finishes }, { disabled });
  };
  if (asksGM) return [start("ask")];
  if (names.list.length) return [start("invite")];
  if (isInstant(firstAsks(craftState.quotedJob))) return [start(jobInput.task)];
  if (!canFinishAtOnce(craftState)) return [start("start")];
  const both = [start("start"), start(lacksDowntime(craftState) ? "askDays" : jobInput.task, true)];
  return isWantedNow(craftState) ? both.reverse() : both;
}

/** The largest smaller batch that the rules allow, or that what is at hand would make; 0 when there is none. */
function smallerBatch({ env, lead, quotedJob, startNeeds, vary }: CraftState, name: string, wanted: number): number {
  if (!quotedJob.quote.ok || !startNeeds) return largestBelow(wanted, (count) => vary({ [name]: count }).quote.ok);
  const isEnough = (count: number): boolean => {
    const { job, quote } = vary({ [name]: count });
    return quote.ok && !wants(env, lead, { ...startNeeds, job, quote, buyMissing: false }).length;
  };
  return wanted < 2 || isEnough(wanted) ? 0 : largestBelow(wanted, isEnough);
}

function batchButtons(craftState: CraftState, { name }: JobField): { fewer?: Button; later?: Button } {
  const total = Number(craftState.quotedJob.job[name] ?? 1);
  const size = smallerBatch(craftState, name, total);
  if (size < 1) return {};
  const fewer = button(text("craft.makeFewer", { count: size }), "craftSet", { name, value: size });
  const count = Math.ceil(total / size);
  if (craftState.quotedJob.quote.ok || count > MOST_ON_LIST) return { fewer };
  return { fewer, later: button(text("craft.laterInBatches", { count }), "craftBatches", { name, total, size }) };
}

/** Undefined unless there is something to make first. */
function chainButton({ chain }: CraftState, asksGM: boolean, disabled: boolean): Button | undefined {
  const { steps = [], terms } = chain?.bill ?? {};
  if (steps.length < 2) return undefined;
  const isAtOnce = !asksGM && !chain?.bill.lacking.length && steps.every(({ quoted }) => isInstant(firstAsks(quoted)));
  const label = text(isAtOnce ? "chain.craftAll" : "chain.queueAll", { count: steps.length });
  return button(label, "craftChain", { agreed: terms }, { icon: "diagram-project", disabled });
}

/** All that stands in the way, why the GM will be asked, and the ways to go on. */
export function footerView(craftState: CraftState, batch: JobField | undefined): FooterView {
  const { env, user, lead, source, quotedJob, startNeeds, typos } = craftState;
  const args = {
    agreed: startNeeds && startPrice(env, lead, startNeeds),
    buyMissing: Boolean(craftState.cost?.toBuy),
  };
  const jobInput = { ...craftState.jobInput, buyMissing: args.buyMissing };
  const unreadable = [...typos, ...present(!source && !jobInput.name.trim() && text("workshop.needsName"))];
  const faults = [...unreadable, ...(quotedJob.quote.ok ? [] : quotedJob.quote.reasons)];
  const known = [...faults, ...obstaclesTo(env, lead, jobInput, source, quotedJob)];
  // The command stops at its first reasons, so it is asked only when nothing else is wrong.
  const problems = known.length ? known : craftState.preview.problems;
  const requests = requestsFor(env, user, lead, jobInput, source, quotedJob);
  const warnings = startNeeds ? startWarnings(env, lead, startNeeds) : [];

  const [main, ...otherStarts] = startButtons(craftState, args, requests.length > 0, problems.length > 0);
  const standing = [...faults, ...standingObstacles(env, lead, jobInput, source, quotedJob)];
  const ofSteps = craftState.chain ? chainRequests(craftState, craftState.chain) : [];
  const chain = chainButton(craftState, ofSteps.length > 0, standing.length > 0);
  // The tree says what is lacking, and queueing it is then the way on.
  const isChainFirst = chain !== undefined && problems.length > 0;
  const first = isChainFirst ? chain : main;
  const asked = isChainFirst ? ofSteps : requests;
  const { fewer, later } = batch ? batchButtons(craftState, batch) : {};
  const mayOverrule = user.isGM && problems.length > 0 && startNeeds && !unreadable.length;
  const save = button(text("craft.later"), "craftSave", args, { disabled: faults.length > 0 });
  const edit = source && user.isGM && { item: source.blueprint ? source.key : source.item.uuid };
  return {
    problems: isChainFirst ? standing : problems,
    notices: present<Notice>(
      ...[...warnings, ...craftState.preview.fromOthers].map((line) => ({ line })),
      asked.length > 0 && { who: text("craft.gmMustAgree"), line: { sentences: asked } },
    ),
    buttons: present<Button>(
      first && { ...first, look: "primary" },
      !isChainFirst && chain,
      fewer,
      mayOverrule && button(text("craft.overrule"), "craftStart", { ...args, overrule: true }, { icon: "gavel" }),
      later ?? (!craftState.isOnShoppingList && save),
    ),
    more: present(
      ...otherStarts.map((other) => ({ ...other, icon: "hammer" })),
      edit && button(text("blueprint.button"), "craftBlueprint", edit, { icon: "scroll" }),
    ),
  };
}

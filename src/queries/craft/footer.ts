import { largestBelow } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import { firstAsks, plannedMinutes } from "../../domain/jobs/figures";
import { startCost, startTerms, startWarnings, wants } from "../../domain/jobs/needs";
import { obstaclesTo, standingObstacles } from "../../domain/jobs/obstacles";
import { requestsFor } from "../../domain/jobs/requests";
import { isDecision } from "../../domain/projects/asks";
import { isInstant } from "../../domain/projects/begin";
import { optionsOf } from "../../domain/settings/options";
import { MOST_ON_LIST } from "../../model/records/shopping-list";
import type { Terms } from "../../model/records/terms";
import type { JobField } from "../../rules/contract/field";
import { button, present, type Button } from "../kit/buttons";
import type { Notice } from "../kit/widgets";
import { chainRequests } from "./chain";
import type { Sheet } from "./sheet";

export interface FooterView {
  problems: Text[];
  notices: Notice[];
  buttons: Button[];
  more: Button[];
}

/** What a start button showed. */
export interface StartArgs {
  agreed?: Terms;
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
function canFinishAtOnce(sheet: Sheet): boolean {
  const {
    env,
    spec,
    appraisal: { quote },
  } = sheet;
  if (!quote.ok || quote.fees || spec.target || optionsOf(env).timeOnly) return false;
  const [ask] = firstAsks(sheet.appraisal);
  return ask !== undefined && !isDecision(ask);
}

/** Longer work is more likely to be left to downtime, unless it is to get something back into use. */
function isWantedNow({ spec, source, appraisal }: Sheet): boolean {
  const { ruleset, job, basis, quote } = appraisal;
  const isShort = quote.ok && plannedMinutes({ ...appraisal, quote }) <= ruleset.dayMinutes(job, basis.settings);
  return source !== undefined && (isShort || spec.task === "repair");
}

/** The main button first. */
function startButtons(sheet: Sheet, args: StartArgs, asksGM: boolean, disabled: boolean): Button[] {
  const { env, spec, demand } = sheet;
  const cost = money(env, demand ? startCost(env, sheet.lead, demand).paid : 0);
  const names = { list: sheet.preview.invited };
  const start = (kind: string, finishes = false): Button => {
    const label = text(`craft.main.${kind}.${cost.money ? "paying" : "free"}`, { cost, names });
    return button(label, "craftStart", { ...args, finishes }, { disabled });
  };
  if (asksGM) return [start("ask")];
  if (names.list.length) return [start("invite")];
  if (isInstant(firstAsks(sheet.appraisal))) return [start(spec.task)];
  if (!canFinishAtOnce(sheet)) return [start("start")];
  const both = [start("start"), start(spec.task, true)];
  return isWantedNow(sheet) ? both.reverse() : both;
}

/** The largest smaller batch that the rules allow, or that what is at hand would make; 0 when there is none. */
function smallerBatch({ env, lead, appraisal, demand, vary }: Sheet, name: string, wanted: number): number {
  if (!appraisal.quote.ok || !demand) return largestBelow(wanted, (count) => vary({ [name]: count }).quote.ok);
  const isEnough = (count: number): boolean => {
    const { job, quote } = vary({ [name]: count });
    return quote.ok && !wants(env, lead, { ...demand, job, quote, buyMissing: false }).length;
  };
  return wanted < 2 || isEnough(wanted) ? 0 : largestBelow(wanted, isEnough);
}

function batchButtons(sheet: Sheet, { name }: JobField): { fewer?: Button; later?: Button } {
  const total = Number(sheet.appraisal.job[name] ?? 1);
  const size = smallerBatch(sheet, name, total);
  if (size < 1) return {};
  const fewer = button(text("craft.makeFewer", { count: size }), "craftSet", { name, value: size });
  const count = Math.ceil(total / size);
  if (sheet.appraisal.quote.ok || count > MOST_ON_LIST) return { fewer };
  return { fewer, later: button(text("craft.laterInBatches", { count }), "craftBatches", { name, total, size }) };
}

/** Undefined unless there is something to make first. */
function chainButton({ chain }: Sheet, asksGM: boolean, disabled: boolean): Button | undefined {
  const { steps = [], terms } = chain?.bill ?? {};
  if (steps.length < 2) return undefined;
  const isAtOnce = !asksGM && !chain?.bill.lacking.length && steps.every(({ quoted }) => isInstant(firstAsks(quoted)));
  const label = text(isAtOnce ? "chain.craftAll" : "chain.queueAll", { count: steps.length });
  return button(label, "craftChain", { agreed: terms }, { icon: "diagram-project", disabled });
}

/** All that stands in the way, why the GM will be asked, and the ways to go on. */
export function footerView(sheet: Sheet, batch: JobField | undefined): FooterView {
  const { env, user, lead, source, appraisal, demand, typos } = sheet;
  const args = {
    agreed: demand && startTerms(env, lead, demand),
    buyMissing: demand !== undefined && startCost(env, lead, demand).toBuy > 0,
  };
  const spec = { ...sheet.spec, buyMissing: args.buyMissing };
  const unreadable = [...typos, ...present(!source && !spec.name.trim() && text("workshop.needsName"))];
  const faults = [...unreadable, ...(appraisal.quote.ok ? [] : appraisal.quote.reasons)];
  const known = [...faults, ...obstaclesTo(env, lead, spec, source, appraisal)];
  // The command stops at its first reasons, so it is asked only when nothing else is wrong.
  const problems = known.length ? known : sheet.preview.problems;
  const requests = requestsFor(env, user, lead, spec, source, appraisal);
  const warnings = demand ? startWarnings(env, lead, demand) : [];

  const [main, ...otherStarts] = startButtons(sheet, args, requests.length > 0, problems.length > 0);
  const standing = [...faults, ...standingObstacles(env, lead, spec, source, appraisal)];
  const ofSteps = sheet.chain ? chainRequests(sheet, sheet.chain) : [];
  const chain = chainButton(sheet, ofSteps.length > 0, standing.length > 0);
  // The tree says what is lacking, and queueing it is then the way on.
  const isChainFirst = chain !== undefined && problems.length > 0;
  const first = isChainFirst ? chain : main;
  const asked = isChainFirst ? ofSteps : requests;
  const { fewer, later } = batch ? batchButtons(sheet, batch) : {};
  const mayOverrule = user.isGM && problems.length > 0 && demand && !unreadable.length;
  const save = button(text("craft.later"), "craftSave", args, { disabled: faults.length > 0 });
  const edit = source && user.isGM && { item: source.blueprint ? source.key : source.item.uuid };
  return {
    problems: isChainFirst ? standing : problems,
    notices: present<Notice>(
      ...[...warnings, ...sheet.preview.fromOthers].map((line) => ({ line })),
      asked.length > 0 && { who: text("craft.gmMustAgree"), line: { sentences: asked } },
    ),
    buttons: present<Button>(
      first && { ...first, look: "primary" },
      !isChainFirst && chain,
      fewer,
      mayOverrule && button(text("craft.overrule"), "craftStart", { ...args, overrule: true }, { icon: "gavel" }),
      later ?? (!sheet.isOnShoppingList && save),
    ),
    more: present(
      ...otherStarts.map((other) => ({ ...other, icon: "hammer" })),
      edit && button(text("blueprint.button"), "craftBlueprint", edit, { icon: "scroll" }),
    ),
  };
}

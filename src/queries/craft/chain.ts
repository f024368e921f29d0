import { text, type Text, type Value } from "../../core/text";
import { describeNeed } from "../../domain/blueprints/allotment";
import { money } from "../../domain/inventory/coin";
import { wealthOf } from "../../domain/inventory/purse";
import { faceOf } from "../../domain/items/marks";
import type { Chain, ChainBill } from "../../domain/jobs/chain";
import { countMadeBy, type Branch, type Making } from "../../domain/jobs/chain-tree";
import type { ChainStep } from "../../domain/jobs/chain-ways";
import { plannedMinutes } from "../../domain/jobs/figures";
import { requestsFor } from "../../domain/jobs/requests";
import type { Env } from "../../model/ports/env";
import { present } from "../kit/buttons";
import type { Notice, Tone } from "../kit/widgets";
import type { Term } from "../project/offer";
import { UNKNOWN } from "./figures";
import { entriesShown } from "./needs";
import type { CraftState } from "./state";

export interface BranchView {
  id: string;
  /** 1 for an ingredient of the job itself. */
  level: number;
  img?: string;
  name: Value;
  status: Value;
  tone?: Tone;
  note?: Value;
}

export interface ChainView {
  branches: BranchView[];
  totals: Term[];
  notices: Notice[];
}

/** Rulesets differ in the hours of a day, so the sum is in the days of the last step's. */
function timeOf(steps: ChainStep[]): Value {
  const dayOf = ({ quoted: { ruleset, job, jobContext } }: ChainStep): number =>
    ruleset.dayMinutes(job, jobContext.settings);
  const days = steps.reduce((sum, step) => sum + plannedMinutes(step.quoted) / dayOf(step), 0);
  const day = steps.map(dayOf).at(-1) ?? 1;
  if (!Number.isFinite(days)) return UNKNOWN;
  return days ? { minutes: Math.round(days * day), day } : text("figures.noTime");
}

function madeStatus(made: Making): Pick<BranchView, "status" | "tone" | "note"> {
  const cost = made.steps.reduce((sum, { quoted: { quote } }) => sum + quote.materials + quote.fees, 0);
  const count = countMadeBy(made);
  const takesTime = made.steps.some(({ quoted }) => quoted.quote.duration.value > 0);
  const list = present<Value>(
    text("chain.make", { count }),
    cost > 0 && { money: cost },
    takesTime && timeOf(made.steps),
  );
  return { status: { list }, tone: "accent", note: made.source.blueprint?.label };
}

function statusOf(env: Env, { bought }: ChainBill, branch: Branch): Pick<BranchView, "status" | "tone" | "note"> {
  const { need, have, made, fault } = branch;
  if (made) return madeStatus(made);
  if (have >= need) return { status: text("chain.have"), tone: "good" };
  const cost = bought.get(branch);
  const count = need - have;
  if (cost !== undefined) return { status: text("chain.buy", { count, cost: money(env, cost) }), note: fault };
  return { status: text("chain.lacks", { count }), tone: "bad", note: fault };
}

function branchViews(craftState: CraftState, bill: ChainBill, { branches }: Making, path: number[]): BranchView[] {
  const { env } = craftState;
  return branches.flatMap((branch, place) => {
    const { wanted, tool, need, made } = branch;
    const pictured = made?.source.item ?? entriesShown(craftState, wanted)[0];
    const name = describeNeed(env, wanted);
    const view = {
      id: [...path, place].join("-"),
      level: path.length + 1,
      img: pictured && faceOf(env, pictured).img,
      name: tool ? text("craft.tool", { name }) : text("card.several", { count: need, name }),
      ...statusOf(env, bill, branch),
    };
    return [view, ...(made ? branchViews(craftState, bill, made, [...path, place]) : [])];
  });
}

/** Why the GM will be asked about its steps. */
export function chainRequests({ env, user, lead }: CraftState, { bill }: Chain): Text[] {
  const distinct = new Map(bill.steps.map((step) => [step.source.key, step]));
  return [...distinct.values()].flatMap(({ jobInput, source, quoted }) => {
    const sentences = requestsFor(env, user, lead, jobInput, source, quoted);
    return sentences.length ? text("card.named", { what: source.item.source.name, name: { sentences } }) : [];
  });
}

export function chainView(craftState: CraftState, { tree, bill }: Chain): ChainView {
  const { env, lead } = craftState;
  const { steps, terms, wares, lacking } = bill;
  const isTooDear = money(env, wealthOf(env, lead)).money < terms.pays + terms.fees;
  return {
    branches: branchViews(craftState, bill, tree, []),
    totals: [
      { label: text("chain.total.steps"), value: steps.length },
      { label: text("chain.total.cost"), value: { money: terms.materials + terms.fees + wares } },
      { label: text("chain.total.pays"), value: { money: terms.pays + terms.fees } },
      { label: text("chain.total.time"), value: timeOf(steps) },
    ],
    notices: present<Notice>(
      lacking.length > 0 && { id: "lacking", who: text("chain.stillLacking"), line: { list: lacking }, tone: "bad" },
      isTooDear && { id: "dear", line: text("chain.tooDear"), tone: "bad" },
    ),
  };
}

import { text, type Text, type Value } from "../../core/text";
import { describeNeed } from "../../domain/blueprints/allotment";
import { money } from "../../domain/inventory/coin";
import { wealthOf } from "../../domain/inventory/purse";
import { faceOf } from "../../domain/items/marks";
import type { Chain, ChainBill } from "../../domain/jobs/chain";
import { countMadeBy, inOrder, type Branch, type Making } from "../../domain/jobs/chain-tree";
import type { ChainStep } from "../../domain/jobs/chain-ways";
import { plannedMinutes } from "../../domain/jobs/figures";
import { requestsFor } from "../../domain/jobs/requests";
import type { Env } from "../../model/ports/env";
import type { Forecast } from "../../rules/forecast";
import { present } from "../kit/buttons";
import type { Figure, Notice, Tone } from "../kit/widgets";
import type { Term } from "../project/offer";
import { percentOf, UNKNOWN, type Foresee } from "./figures";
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
  check?: Value;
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

/** That of all the steps succeeding. Undefined until each has its forecast. */
function chanceOfAll(steps: ChainStep[], foresee: Foresee): number | undefined {
  const forecasts = steps.map(({ quoted: { ruleset, job, jobContext } }) => foresee(ruleset, job, jobContext.settings));
  if (!forecasts.every((forecast): forecast is Forecast => forecast?.ok === true)) return undefined;
  return forecasts.reduce((chance, { finish }) => chance * finish, 1);
}

const hasChecks = ({ quoted }: ChainStep): boolean => quoted.quote.checks > 0;

function checkOf(steps: ChainStep[], foresee: Foresee): Text | undefined {
  const rolled = steps.filter(hasChecks);
  const [first] = rolled;
  const chance = percentOf(chanceOfAll(rolled, foresee));
  return first && text("chain.check", { check: first.quoted.quote.difficultyLabel, chance });
}

/** Takes the place of the last step's own chance. Undefined where no step is rolled for. */
export function chainChance({ tree }: Chain, foresee: Foresee): Figure | undefined {
  const makings = inOrder(tree).filter(({ steps }) => steps.some(hasChecks));
  if (!makings.length) return undefined;
  const chance = chanceOfAll(
    makings.flatMap(({ steps }) => steps),
    foresee,
  );
  return {
    id: "chance",
    label: text("craft.chance"),
    value: percentOf(chance),
    note: text("chain.allSteps"),
    tone: chance !== undefined && chance < 0.5 ? "bad" : undefined,
    lines: makings.map(({ source, steps }) => ({
      text: text("card.named", { what: source.item.source.name, name: checkOf(steps, foresee) ?? "" }),
    })),
  };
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

function branchViews(
  craftState: CraftState,
  bill: ChainBill,
  { branches }: Making,
  path: number[],
  foresee: Foresee,
): BranchView[] {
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
      check: made && checkOf(made.steps, foresee),
      ...statusOf(env, bill, branch),
    };
    return [view, ...(made ? branchViews(craftState, bill, made, [...path, place], foresee) : [])];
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

export function chainView(craftState: CraftState, { tree, bill }: Chain, foresee: Foresee): ChainView {
  const { env, lead } = craftState;
  const { steps, terms, wares, lacking } = bill;
  const isTooDear = money(env, wealthOf(env, lead)).money < terms.pays + terms.fees;
  return {
    branches: branchViews(craftState, bill, tree, [], foresee),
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

import { groupedBy } from "../../core/groups";
import { same } from "../../core/json";
import { text, type Value } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { JobInput } from "../../model/records/job-input";
import type { ShownPrice } from "../../model/records/shown-price";
import { describeNeed } from "../blueprints/allotment";
import { money } from "../inventory/coin";
import { drawDown, holdingsOf, nameOf } from "../inventory/stacks";
import { costOf, holdersOf } from "../inventory/supply";
import { basketHere, costOfPurchases } from "../places/buying";
import { countMadeBy, inOrder, treeFor, type Branch, type Making } from "./chain-tree";
import type { ChainStep } from "./chain-ways";
import { needOf } from "./needs";
import type { QuotedJob } from "./quote";
import type { SourceItem } from "./source-item";

/** What a whole chain takes, if all goes plainly. */
export interface ChainBill {
  /** In the order of the work, each with the most that it may take unasked. */
  steps: (ChainStep & { terms: ShownPrice })[];
  /** Those of all the steps together. `pays` is all that leaves the purse before wages and fees. */
  terms: Required<Pick<ShownPrice, "pays" | "materials" | "fees" | "items">>;
  /** The worth of the ingredients and tools that are bought, in the main currency. */
  wares: number;
  /** In smallest coins, for each raw branch that a merchant here has. */
  bought: Map<Branch, number>;
  /** What can be neither made nor bought here. */
  lacking: Value[];
}

const sum = (figures: number[]): number => Number(figures.reduce((total, figure) => total + figure, 0).toFixed(8));

/** A tool is wanted once, however many steps use it. */
function rawBranches(makings: Making[]): Branch[] {
  const raw = makings.flatMap(({ branches }) => branches).filter(({ made, need, have }) => !made && have < need);
  return raw.filter(
    (branch) => !branch.tool || branch === raw.find(({ tool, wanted }) => tool && same(wanted, branch.wanted)),
  );
}

function boughtOf(env: Env, lead: string, raw: Branch[]): Map<Branch, number> {
  const rows = raw.map(({ wanted, tool, need, have }) => ({ wanted, tool, need: need - have, uses: [] }));
  const { forRows } = basketHere(env, lead, rows);
  const priced = raw.map((branch, place) => [branch, forRows[place] ?? []] as const);
  return new Map(
    priced.flatMap(([branch, purchases]) => (purchases.length ? [[branch, costOfPurchases(env, purchases)]] : [])),
  );
}

function listed(env: Env, unmet: Branch[]): Value[] {
  const groups = groupedBy(unmet, ({ wanted }) => JSON.stringify(wanted.any));
  return [...groups.values()].flatMap(([first, ...rest]) => {
    if (!first) return [];
    const count = sum([first, ...rest].map(({ need, have }) => need - have));
    return text("card.several", { count, name: describeNeed(env, first.wanted) });
  });
}

/** Gives what each step in turn pays for its materials, in smallest coins, and those that are not sold here. */
function materialCosts(
  env: Env,
  lead: string,
  steps: ChainStep[],
  fromStash: boolean,
): { costs: number[]; unsold: Value[] } {
  const holdings = holdersOf(env, lead, fromStash).flatMap((holder) => holdingsOf(env, holder));
  holdings.sort((a, b) => a.material.grade - b.material.grade);
  const unsold: Value[] = [];
  const costs = steps.map(({ quoted: { job, quote } }) => {
    const { material, coins } = needOf(env, { job, quote, fromStash });
    if (!material) return 0;
    const missing = drawDown(holdings, material, coins);
    const cost = missing && costOf(env, material, missing);
    if (typeof cost === "number") return cost;
    unsold.push(text("card.lot", { worth: money(env, missing), name: nameOf(material) }));
    return 0;
  });
  return { costs, unsold };
}

function billOfChain(env: Env, lead: string, tree: Making): ChainBill {
  const makings = inOrder(tree);
  const raw = rawBranches(makings);
  const bought = boughtOf(env, lead, raw);
  const planned = makings.flatMap(({ steps, branches }) => {
    const wares = sum(branches.map((branch) => bought.get(branch) ?? 0));
    return steps.map((step) => ({ ...step, wares }));
  });
  const { costs, unsold } = materialCosts(
    env,
    lead,
    planned,
    tree.steps.every(({ jobInput }) => jobInput.fromStash),
  );
  const steps = planned.map(({ wares, ...step }, place) => {
    const { materials, fees } = step.quoted.quote;
    return { ...step, terms: { pays: money(env, wares + (costs[place] ?? 0)).money, materials, fees } };
  });
  const wares = sum([...bought.values()]);
  const inCoin = steps.flatMap(({ quoted: { quote } }) => (quote.needs === "coins" ? quote.materials : []));
  return {
    steps,
    terms: {
      pays: sum([money(env, wares + sum(costs)).money, ...inCoin]),
      materials: sum(steps.map(({ terms }) => terms.materials)),
      fees: sum(steps.map(({ terms }) => terms.fees)),
      items: countMadeBy(tree),
    },
    wares: money(env, wares).money,
    bought,
    lacking: [
      ...listed(
        env,
        raw.filter((branch) => !bought.has(branch)),
      ),
      ...unsold,
    ],
  };
}

export interface Chain {
  tree: Making;
  bill: ChainBill;
}

/** Undefined unless the job can be quoted, and one of its missing ingredients could itself be made. */
export async function chainOf(
  env: Env,
  user: UserData,
  lead: string,
  job: { jobInput: JobInput; source?: SourceItem; quotedJob: QuotedJob },
): Promise<Chain | undefined> {
  const { jobInput, source, quotedJob } = job;
  const { quote } = quotedJob;
  if (!source || !quote.ok) return undefined;
  const tree = await treeFor(env, user, lead, { jobInput, source, quoted: { ...quotedJob, quote } });
  return tree && { tree, bill: billOfChain(env, lead, tree) };
}

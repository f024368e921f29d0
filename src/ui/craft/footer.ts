import { say } from "../../foundry/words";
import { me } from "../../foundry/world";
import { largestBelow } from "../../rules/numbers";
import { text, type Text, type Values } from "../../rules/text";
import type { Env } from "../../workshop/env";
import { money } from "../../workshop/goods/coin";
import { MOST_PLANS } from "../../workshop/goods/plans";
import type { Appraisal } from "../../workshop/job/appraise";
import { costOfMissing, startTerms, type Demand } from "../../workshop/job/needs";
import { obstaclesTo } from "../../workshop/job/obstacles";
import { requestsFor } from "../../workshop/job/requests";
import type { Source } from "../../workshop/job/source";
import type { Spec } from "../../workshop/job/spec";
import { act } from "../kit/act";
import type { Choice } from "../kit/actors";
import type { View } from "../kit/view";
import { smallerBatch } from "./supplies";

/** The dialog as it stands. */
export interface Sheet {
  env: Env;
  lead: string;
  /** The user's characters who could lead it. */
  leads: Choice[];
  spec: Spec;
  source?: Source;
  appraisal: Appraisal;
  /** Absent when the job cannot be quoted even with the GM's overrule. */
  demand?: Demand;
  /** What is wrong with what was typed. */
  typos: Text[];
  vary(given: Values): Appraisal;
}

interface Exits {
  /** The entry of a shopping list that the dialog was opened from. */
  plan?: { actor: string; id: string };
  /** Whether the sheet is still what the form says: a key may have been pressed since it was drawn. */
  fresh(): Promise<Sheet>;
  close(): void;
  setQuantity(quantity: number): void;
}

/** All that stands in the way, why the GM will be asked, and the ways to go on. */
export function footer(view: View, sheet: Sheet, exits: Exits): object {
  const { env, lead, source, appraisal, demand, typos } = sheet;
  const user = me();
  const cost = demand ? costOfMissing(env, lead, demand) : 0;
  const spec = { ...sheet.spec, buyMissing: cost > 0 };
  const unnamed = source || spec.name.trim() ? [] : [text("workshop.needsName")];
  const faults = [...typos, ...unnamed, ...(appraisal.quote.ok ? [] : appraisal.quote.reasons)];
  const problems = [...faults, ...obstaclesTo(env, lead, spec, source, appraisal)];
  const requests = requestsFor(env, user, lead, spec, source, appraisal);
  const wanted = Number(appraisal.job.quantity ?? 1);
  const quoted = appraisal.quote.ok && demand;
  const fewer = quoted
    ? smallerBatch(env, lead, quoted, sheet.vary)
    : largestBelow(wanted, (quantity) => sheet.vary({ quantity }).quote.ok);
  const batches = !quoted && fewer > 0 && Math.ceil(wanted / fewer);
  const planBatches = async (): Promise<void> => {
    for (let left = wanted; left > 0; left -= fewer) {
      const given = { ...spec.given, quantity: Math.min(left, fewer) };
      if ((await act("plan", lead, { ...spec, given })) === undefined) return;
    }
    exits.close();
  };

  const agreed = demand && startTerms(env, lead, demand);
  const submit = (type: "start" | "plan", overrule: boolean) => async (): Promise<void> => {
    const now = await exits.fresh();
    if (now.typos.length) return;
    const { plan } = exits;
    const isOwnPlan = plan?.actor === now.lead;
    const input = { ...now.spec, buyMissing: cost > 0, overrule, agreed, plan: isOwnPlan ? plan.id : undefined };
    if ((await act(type, now.lead, input)) === undefined) return;
    if (plan && !isOwnPlan) await act("unplan", plan.actor, { plan: plan.id });
    exits.close();
  };
  const label = cost
    ? text(requests.length ? "craft.go.askBuying" : "craft.go.startBuying", { cost: money(env, cost) })
    : text(requests.length ? "craft.go.ask" : "craft.start");
  const waivable = user.isGM && problems.length > 0 && demand && !typos.length && !unnamed.length;
  return {
    problems: problems.map(say),
    requests: requests.map(say),
    buttons: [
      view.button(label, submit("start", false), { icon: "hammer", primary: true, disabled: problems.length > 0 }),
      fewer > 0 && view.button(text("craft.makeFewer", { count: fewer }), () => exits.setQuantity(fewer)),
      batches &&
        batches <= MOST_PLANS &&
        view.button(text("craft.planBatches", { count: batches }), planBatches, { icon: "cart-plus" }),
      waivable && view.button(text("craft.overrule"), submit("start", true), { icon: "gavel" }),
      !exits.plan &&
        !batches &&
        view.button(text("craft.plan"), submit("plan", false), { icon: "cart-plus", disabled: faults.length > 0 }),
    ].filter(Boolean),
  };
}

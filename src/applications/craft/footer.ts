import type { Values } from "../../core/json";
import { largestBelow } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import type { Appraisal } from "../../domain/jobs/appraise";
import { costOfMissing, startTerms, type Demand } from "../../domain/jobs/needs";
import { obstaclesTo } from "../../domain/jobs/obstacles";
import { requestsFor } from "../../domain/jobs/requests";
import type { Original } from "../../domain/jobs/source";
import { say } from "../../foundry/words";
import { me } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import { MOST_ON_LIST } from "../../model/records/shopping-list";
import type { Spec } from "../../model/records/spec";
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
  source?: Original;
  appraisal: Appraisal;
  /** Absent when the job cannot be quoted even with the GM's overrule. */
  demand?: Demand;
  /** What is wrong with what was typed. */
  typos: Text[];
  vary(given: Values): Appraisal;
}

interface Exits {
  /** The entry of a shopping list that the dialog was opened from. */
  shoppingEntry?: { actor: string; id: string };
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
      if ((await act("addToShoppingList", lead, { ...spec, given })) === undefined) return;
    }
    exits.close();
  };

  const agreed = demand && startTerms(env, lead, demand);
  const submit = (type: "start" | "addToShoppingList", overrule: boolean) => async (): Promise<void> => {
    const now = await exits.fresh();
    if (now.typos.length) return;
    const { shoppingEntry } = exits;
    const isOwnPlan = shoppingEntry?.actor === now.lead;
    const input = {
      ...now.spec,
      buyMissing: cost > 0,
      overrule,
      agreed,
      shoppingEntry: isOwnPlan ? shoppingEntry.id : undefined,
    };
    if ((await act(type, now.lead, input)) === undefined) return;
    if (shoppingEntry && !isOwnPlan)
      await act("removeFromShoppingList", shoppingEntry.actor, { shoppingEntry: shoppingEntry.id });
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
        batches <= MOST_ON_LIST &&
        view.button(text("craft.planBatches", { count: batches }), planBatches, { icon: "cart-plus" }),
      waivable && view.button(text("craft.overrule"), submit("start", true), { icon: "gavel" }),
      !exits.shoppingEntry &&
        !batches &&
        view.button(text("craft.plan"), submit("addToShoppingList", false), {
          icon: "cart-plus",
          disabled: faults.length > 0,
        }),
    ].filter(Boolean),
  };
}

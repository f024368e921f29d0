import * as v from "valibot";
import type { Json } from "../../core/json";
import { refuse, Refused } from "../../core/refusal";
import { text } from "../../core/text";
import type { Answer } from "../../ledger/answers";
import type { Executor, Work } from "../../ledger/executor";
import { sleep } from "../../ledger/store";
import { WORLD } from "../../ledger/transaction";
import type { Dice, Order, Roll } from "../../model/ports/order";
import { Settle } from "..";
import { admit, transactionOf, type Surroundings } from "./transaction";

export type Serve = (order: Order, sender: string, wanted: () => boolean) => Promise<Answer | undefined>;

/** An order is drafted more than once, and each time it meets the same dice. */
function replaying(dice: Dice): () => Dice {
  const rolled: Roll[] = [];
  return () => {
    let next = 0;
    return {
      newId: dice.newId,
      async roll(formula) {
        const site = next;
        next += 1;
        const known = rolled[site];
        const roll = known?.formula === formula ? known : await dice.roll(formula);
        rolled[site] = roll;
        return roll;
      },
    };
  };
}

/** How long a command may keep the browser from drawing. */
const SLICE_MS = 100;

/** Shows how much of something is done, from 0 to 1. At 1 it goes away. */
export type ProgressBar = (done: number) => void;

/** Runs a draft, which may stop now and then for the browser. The bar is shown only if it does. */
async function withBreaks<Result>(
  draft: (yieldToBrowser: Surroundings["yieldToBrowser"]) => Promise<Result>,
  keepClaims: () => Promise<void>,
  openBar: () => ProgressBar,
): Promise<Result> {
  let since = Date.now();
  let bar: ProgressBar | undefined;
  try {
    return await draft(async (done) => {
      if (Date.now() - since < SLICE_MS) return;
      bar ??= openBar();
      bar(Math.min(done, 0.99));
      await Promise.all([sleep(0), keepClaims()]);
      since = Date.now();
    });
  } finally {
    bar?.(1);
  }
}

/** Carries out an order in this tab. `surroundings` gives a fresh view of the world each time. */
export function createServer(
  executor: Executor,
  surroundings: () => Omit<Surroundings, "yieldToBrowser">,
  openBar: () => ProgressBar,
): Serve {
  async function serve(order: Order, sender: string, wanted: () => boolean): Promise<Answer | undefined> {
    const { env, dice, mayStart } = surroundings();
    if (order.type === "settle") {
      if (!env.world.users().some(({ id, isGM }) => id === sender && isGM)) refuse("workshop.gmOnly");
      if (!v.is(Settle, order.input)) refuse("workshop.malformed");
      return executor.settle(order.input.site, order.input.transaction, order.input.step, order.input.yes);
    }
    admit(env, order, sender);
    const replay = replaying(dice);
    let verdict: boolean | undefined;
    function askOnce(start: Json): boolean {
      verdict ??= mayStart(start);
      return verdict;
    }
    const draft: Work["draft"] = (keepClaims) =>
      withBreaks(
        (yieldToBrowser) =>
          transactionOf({ ...surroundings(), dice: replay(), mayStart: askOnce, yieldToBrowser }, order, sender),
        keepClaims,
        openBar,
      );
    return executor.execute({ id: order.id, home: order.actor ?? WORLD, sender, wanted, draft });
  }

  return (order, sender, wanted) =>
    serve(order, sender, wanted).catch((error: unknown) => {
      if (error instanceof Refused) return { reasons: error.reasons };
      console.error(error);
      return { reasons: [text("workshop.failed", { message: String(error).slice(0, 300) })] };
    });
}

import * as v from "valibot";
import type { Json } from "../../core/json";
import { refuse, Refused } from "../../core/refusal";
import { text } from "../../core/text";
import type { Executor } from "../../ledger/executor";
import type { Answer } from "../../ledger/receipts";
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

/** Carries out an order in this tab. `surroundings` gives a fresh view of the world each time. */
export function createServer(executor: Executor, surroundings: () => Surroundings): Serve {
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
    const draft = () => transactionOf({ ...surroundings(), dice: replay(), mayStart: askOnce }, order, sender);
    return executor.execute({ id: order.id, home: order.actor ?? WORLD, sender, wanted, draft });
  }

  return (order, sender, wanted) =>
    serve(order, sender, wanted).catch((error: unknown) => {
      if (error instanceof Refused) return { reasons: error.reasons };
      console.error(error);
      return { reasons: [text("workshop.failed", { message: String(error).slice(0, 300) })] };
    });
}

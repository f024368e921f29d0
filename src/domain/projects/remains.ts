import * as v from "valibot";
import { flagOf } from "../../core/flags";
import { roundDown } from "../../core/numbers";
import { text, type Value } from "../../core/text";
import type { Change } from "../../ledger/transaction";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import { Loan, type Remains } from "../../model/records/remains";
import { returnIngredients } from "../blueprints/ingredients";
import { coinOf } from "../inventory/coin";
import { nameOf } from "../inventory/stacks";
import { giveBack } from "../inventory/supply";
import { entryAt, keysOf } from "../settings/entries";

const LOAN = "loan ";

/** Each thing, by name and amount. */
export function listOf({ lots, taken }: Remains): Value[] {
  const materials = lots.map(({ material, worth }) =>
    material ? text("discard.lot", { worth: { money: worth }, name: nameOf(material) }) : { money: worth },
  );
  return [...materials, ...taken.map(({ item, count }) => text("project.times", { what: item.name, count }))];
}

export function giveBackRemains(context: Context, lead: string, { lots, taken }: Remains): void {
  const inCoins = lots.map(({ material, worth, stash }) => ({
    material,
    stash,
    coins: roundDown(worth / coinOf(context)),
  }));
  giveBack(context, lead, inCoins);
  returnIngredients(context, lead, taken);
}

/** The command's changes, such that an ingredient which can no longer be created is named and holds up nothing else. */
export function asFarAsPossible({ world }: Context): Change[] {
  return world.changes().flatMap((change): Change[] => {
    if (change.kind !== "create") return [change];
    return change.items.map((item) => ({ ...change, items: [item], optional: !flagOf(item, "material") }));
  });
}

export function keptLoans({ world }: Env): { key: string; loan: Loan }[] {
  return keysOf(world, "grants").flatMap((key) => {
    const loan = key.startsWith(LOAN) && entryAt(world, "grants", key);
    return v.is(Loan, loan) ? { key, loan } : [];
  });
}

export function keepLoan({ world }: Context, lead: string, loan: Loan): void {
  world.setEntry("grants", `${LOAN}${lead} ${loan.project}`, loan);
}

import * as v from "valibot";
import { Amount } from "../../ledger/stored";
import type { Quote } from "../../rules/ruleset";
import type { Text } from "../../rules/text";
import { actorOf, type Env } from "../env";
import type { Context } from "../orders/context";
import { actorRecord } from "../records";

/** By ruleset, the worth of the limited work that a character has ordered since the GM last agreed to some. */
export const allowanceRecord = actorRecord("allowance", v.object({ used: v.record(v.string(), Amount) }), { used: {} });

function usedBy(env: Env, lead: string, ruleset: string): number {
  return allowanceRecord.read(actorOf(env, lead)).used[ruleset] ?? 0;
}

/** An order that is over the limit by itself has the request among the quote's own. */
export function allowanceRequests(env: Env, lead: string, ruleset: string, { allowance }: Quote): Text[] {
  if (!allowance || allowance.worth > allowance.limit) return [];
  return usedBy(env, lead, ruleset) + allowance.worth > allowance.limit + 1e-9 ? [allowance.request] : [];
}

function setUsed(context: Context, lead: string, ruleset: string, worth: number): void {
  const { used } = allowanceRecord.read(actorOf(context, lead));
  allowanceRecord.write(context, lead, { used: { ...used, [ruleset]: worth } });
}

export function useAllowance(context: Context, lead: string, ruleset: string, { allowance }: Quote): void {
  if (allowance) setUsed(context, lead, ruleset, usedBy(context, lead, ruleset) + allowance.worth);
}

export function renewAllowance(context: Context, lead: string, ruleset: string, { allowance }: Quote): void {
  if (allowance && usedBy(context, lead, ruleset)) setUsed(context, lead, ruleset, 0);
}

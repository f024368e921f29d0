import type { Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import { allowanceRecord } from "../../model/records/approvals";
import type { Quote } from "../../rules/contract/ruleset";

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

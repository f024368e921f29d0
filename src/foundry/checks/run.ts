import { Refused } from "../../core/refusal";
import { text } from "../../core/text";
import { currentSystem } from "../system";
import { say } from "../words";
import type { CheckResult, WorldCheck } from "./check";
import { CORE_CHECKS } from "./core";
import { effectChecks } from "./effects";
import { LIFE_CHECKS } from "./life";
import { cleanUp, scratch } from "./scratch";

export function causeOf(error: unknown): string {
  if (error instanceof Refused) return say({ sentences: error.reasons });
  return String(error).replace(/^Error: /, "");
}

async function resultOf({ name, run }: WorldCheck): Promise<CheckResult> {
  try {
    return { name, status: (await run(scratch)) ?? "passed", detail: "" };
  } catch (error) {
    return { name, status: "failed", detail: causeOf(error) };
  }
}

export async function runChecks(more: WorldCheck[] = []): Promise<CheckResult[]> {
  const checks: WorldCheck[] = [
    ...Object.entries(CORE_CHECKS).map(([name, run]) => ({ name: text(`check.names.${name}`), run })),
    ...((await currentSystem().checks?.()) ?? []),
    ...Object.entries(LIFE_CHECKS).map(([name, run]) => ({ name: text(`check.life.${name}`), run })),
    ...effectChecks(),
    ...more,
    { name: text("check.names.cleanUp"), run: cleanUp },
  ];
  const results: CheckResult[] = [];
  for (const check of checks) results.push(await resultOf(check));
  return results;
}

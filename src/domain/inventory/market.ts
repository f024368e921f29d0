import type { Env } from "../../model/ports/env";
import { Material } from "../../model/records/material";
import { rulesetOf, settingsOf } from "../settings/options";

export function marketOf(env: Env, id: string): Material[] {
  const ruleset = rulesetOf(id);
  return (ruleset.materials?.stocks(settingsOf(env, ruleset)) ?? []).map(({ kind, grade }) => ({
    ruleset: id,
    kind,
    grade,
  }));
}

import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import { isGranted } from "../settings/grants";
import { optionsOf } from "../settings/options";
import type { SourceItem } from "./source-item";

/** Why the world's policy keeps this actor from making the item. */
export function policyObstacles(env: Env, actor: string, { item, key, blueprint }: SourceItem): Text[] {
  const { policy } = optionsOf(env);
  const name = item.source.name;
  if (policy !== "priced" && !blueprint) return [text("blueprint.needed", { name })];
  return policy === "learned" && !isGranted(env, "learned", actor, key) ? [text("blueprint.unknown", { name })] : [];
}

import { valueAt } from "../../core/paths";
import { text, type Value } from "../../core/text";
import type { Env } from "../../model/ports/env";
import { entryNamed, hasOnlyHidden, isSecretEntry, knowsBlueprint } from "../items/known-items";
import { keysUnder } from "../settings/entries";
import { onlyFor, type Viewer } from "../users/secret";
import { deletedAt } from "./archive";

/** The name of an entry that a blueprint lists. Deleting a hidden item, or its blueprint after it, tells nobody. */
export function listedName(env: Env, { uuid, name, type = "" }: { uuid: string; name: string; type?: string }): Value {
  const entry = env.world.peek(uuid);
  if (entry) return entryNamed(env, entry);
  const keys = keysUnder(env, uuid);
  const wasHidden = keys.length ? hasOnlyHidden(env, uuid) : valueAt(deletedAt(env, uuid)?.blueprint, "hidden");
  const knows = (user: Viewer): boolean => keys.some((key) => knowsBlueprint(env, user, key));
  if (wasHidden) return onlyFor(env, knows, name, text("secret.something"));
  const secretNamesake = env.world.namesakes(type, name).find((other) => isSecretEntry(env, other));
  return secretNamesake ? entryNamed(env, secretNamesake) : name;
}

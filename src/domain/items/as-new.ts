import { flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import { withValue, withValues } from "../../core/paths";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { withoutAttachments } from "./contents";
import { fullHitPoints } from "./hit-points";
import { entryOf } from "./identity";
import { markOf, storedMark } from "./marks";
import { FIGHT_FLAGS } from "./owed";
import { plainOf } from "./plain";

/** What belongs to one item's own life, and not to a copy of it. */
const PERSONAL = ["folder", "sort", "ownership", ...["stamp", "condition", "believed", ...FIGHT_FLAGS].map(flagPath)];

/** The item as new: with nothing of its own life, and a note of the entry that it is a copy of. */
export function asNew(env: Env, item: ItemData): ItemSource {
  const plain = withoutAttachments(env, plainOf(env, item).source);
  const bare = PERSONAL.reduce((source, path) => withValue(source, path, undefined), plain);
  return withValues(bare, {
    ...(item.uuid.startsWith("Compendium.") ? { "_stats.compendiumSource": item.uuid } : {}),
    ...env.system.received?.(plain),
    ...env.system.fresh(plain),
    ...fullHitPoints(env, plain),
    [flagPath("mark")]: storedMark({ source: entryOf(env, item)?.uuid || undefined, tags: markOf(item).tags }),
  });
}

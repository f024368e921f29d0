import * as v from "valibot";
import { Gathering } from "./gathering";

/** A project's kind of work, with what only that kind needs to store. */
export const Work = v.variant("kind", [
  v.object({ kind: v.picklist(["craft", "repair", "enchant"]) }),
  v.object({ kind: v.literal("gather"), ...Gathering.entries }),
  v.object({ kind: v.literal("activity"), activity: v.string() }),
  // `name` is the artisan's, and `ruleset` is the one that a repair follows.
  v.object({ kind: v.literal("commission"), artisan: v.string(), name: v.string(), ruleset: v.string() }),
]);
export type Work = v.InferOutput<typeof Work>;

/** For a kind's own code, which is called only with its own projects. */
export function workOf<Kind extends Work["kind"]>({ work }: { work: Work }, kind: Kind): Extract<Work, { kind: Kind }> {
  if (work.kind !== kind) throw new TypeError(`A project of the kind ${work.kind} was taken for one of ${kind}.`);
  return work as Extract<Work, { kind: Kind }>;
}

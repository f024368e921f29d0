import * as v from "valibot";
import { Flag, Id } from "../core/schemas";
import { text } from "../core/text";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { abandon, cancelPrice } from "../domain/projects/cancel";
import { stepsWaiting } from "../domain/projects/chain-order";
import { conclude, draftOf, saveProject } from "../domain/projects/draft";
import { ended } from "../domain/projects/phases";
import { mustBeIdle } from "../domain/projects/revise";
import { command } from "./command";

const Cancel = v.object({
  project: Id,
  agreed: Agreed,
  /** The steps of its chain that have not started go with it. */
  wholeChain: Flag,
});

export const cancel = command("owner", Cancel, (context, lead, input) => {
  const draft = draftOf(context, lead, input.project);
  mustBeIdle(draft);
  mustKeepShownPrice(input.agreed, cancelPrice(context, lead, draft.project));
  abandon(draft);
  const others = input.wholeChain ? stepsWaiting(context, lead, draft.project) : [];
  for (const other of others) saveProject(context, lead, ended(other, "cancelled"));
  if (others.length) draft.report.lines.push(text("chain.cancelled", { count: others.length }));
  return conclude(draft, "amended");
});

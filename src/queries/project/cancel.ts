import type { InputOf } from "../../commands";
import { dryRun } from "../../commands/dispatch/dry-run";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { cancelPrice } from "../../domain/projects/cancel";
import { stepsWaiting } from "../../domain/projects/chain-order";
import { projectSeenBy } from "../../domain/projects/known-projects";
import { openProjectOf } from "../../domain/projects/read";
import { receiptLines } from "../../domain/receipts/words";
import { rulesetOf } from "../../domain/settings/options";
import type { Viewer } from "../../domain/users/secret";
import { actorOf, type Env } from "../../model/ports/env";
import { kindOfWork } from "../../model/work/kind";
import { present } from "../kit/buttons";
import type { ProjectArgs } from "./actions";

/** What the user is asked before a project is cancelled, and the command that they then agree to. */
export interface CancelQuestion {
  title: Text;
  lines: Text[];
  input: InputOf<"cancel">;
}

/** Refuses what cannot be cancelled now. */
export async function cancelQuestion(
  env: Env,
  user: Viewer,
  { lead, project: id, wholeChain }: ProjectArgs["cancelProject"],
): Promise<CancelQuestion> {
  const { refusal, receipt } = await dryRun(env, user, { type: "cancel", actor: lead, input: { project: id } });
  if (refusal || !receipt) throw refusal;
  const { project, knowsOutlook } =
    projectSeenBy(env, user, lead, openProjectOf(actorOf(env, lead), id)) ?? refuse("workshop.noProject");
  const { name, job, settings } = project;
  const title = wholeChain ? text("chain.cancel") : kindOfWork(project).cancelLabel(project);
  const ofChain = present(wholeChain && text("chain.cancelAsk", { count: stepsWaiting(env, lead, project).length }));
  // What comes back would tell how a check went that the user may not know of.
  if (!knowsOutlook)
    return { title, lines: [text("secret.cancel", { name }), ...ofChain], input: { project: id, wholeChain } };

  const agreed = cancelPrice(env, lead, project);
  const time = { minutes: agreed.minutes, day: rulesetOf(job.ruleset).dayMinutes(job, settings) };
  const lines = present(
    text("project.cancelAsk", { name }),
    ...receiptLines(env, receipt, { actor: lead }),
    !receipt.consumed.length && text("project.cancelNothing"),
    agreed.minutes > 0 && text("project.cancelTime", { time }),
    ...ofChain,
  );
  return { title, lines, input: { project: id, wholeChain, agreed } };
}

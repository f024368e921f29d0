import { dryRun } from "../../commands/dispatch/dry-run";
import type { Text } from "../../core/text";
import { awaitedFrom } from "../../domain/projects/consent";
import { projectOf } from "../../domain/projects/read";
import { receiptLines } from "../../domain/receipts/words";
import { readBy } from "../../domain/users/secret";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { JobInput } from "../../model/records/job-input";

/** What a click on the main button would come to. */
export interface StartPreview {
  /** Why it would be refused. */
  problems: Text[];
  /** The names of those who would have to agree first. */
  invited: string[];
  /** What it takes from anyone but the lead, such as the party's stash. */
  fromOthers: Text[];
}

export async function previewStart(env: Env, user: UserData, lead: string, jobInput: JobInput): Promise<StartPreview> {
  const order = { type: "start" as const, actor: lead, input: { ...jobInput, buyMissing: true } };
  const { refusal, receipt, result, after } = await dryRun(env, user, order);
  if (refusal) return { problems: refusal.reasons, invited: [], fromOthers: [] };
  const project = projectOf(actorOf(after, lead), String(result));
  // A start that waits takes nothing yet. A GM's waits for nobody, and shows what it will take.
  const gm = project.phase === "proposed" && env.world.users().find(({ isGM }) => isGM);
  const { holders = [] } = (gm ? (await dryRun(env, gm, order)).receipt : receipt) ?? {};
  const others = holders.flatMap((holder) => (holder.actor === lead ? [] : { ...holder, got: [] }));
  return {
    problems: [],
    invited: awaitedFrom(after, lead, project).map((uuid) => actorOf(env, uuid).name),
    fromOthers: readBy(receiptLines(env, { holders: others, setAside: [], consumed: [] }, { actor: lead }), user),
  };
}

import type { Values } from "../../core/json";
import { fromCoins, roundUp, toCoins } from "../../core/numbers";
import { text } from "../../core/text";
import type { Job, Quote, Refusal, Task } from "../contract/ruleset";
import { like, QuoteBuilder, remembered, type CommonSettings } from "../kit/common";
import { RAW } from "../kit/raw-materials";
import { costsOf, inDays } from "./costs";
import { consumedCost, MEMBER, readFacts, type Facts } from "./facts";
import { FIELDS, type JobDraft } from "./job";
import { checkChoices, checkWorkers, missingEquipment } from "./requirements";
import { CHANCE_OF_MATERIALS, CREW_WITHOUT_LEAVE, DAY_MINUTES, DAYS_BETWEEN_SEARCHES } from "./tables";

export const TASKS: Task[] = ["craft"];

/** Rule 8, in coins. */
function consumedComponents(draft: JobDraft, facts: Facts | undefined): number {
  const { kind, quantity, coin } = draft.job;
  if (kind !== "scroll") return 0;
  draft.say("other", 8, "dnd-2024.line.scribesOwn");
  const what = facts?.components.text ?? "";
  if (facts?.components.isUnread) draft.requests.push(text("dnd-2024.request.components", { what }));
  const cost = (draft.job.components ?? (facts ? consumedCost(facts) : 0)) * quantity;
  if (cost) draft.say("fees", 8, "dnd-2024.line.consumed", { what, cost: draft.cost(cost) });
  return toCoins(cost, coin);
}

/** Rule 14: the percentage chance of finding the materials, or null when no roll is made. */
function chanceOfMaterials(draft: JobDraft): number | null {
  const { kind, sourceOfMaterials } = draft.job;
  if (kind !== "magic" || sourceOfMaterials === "always") return null;
  if (sourceOfMaterials === "gm") {
    draft.requests.push(text("dnd-2024.request.materials"));
    return null;
  }
  const percent = CHANCE_OF_MATERIALS[sourceOfMaterials];
  draft.say("checks", 14, "dnd-2024.line.search", { chance: { percent }, days: DAYS_BETWEEN_SEARCHES });
  return percent;
}

/** Rule 2. */
function shareOut(draft: JobDraft, days: number): number {
  const { crew, crewAllowed } = draft.job;
  const count = Math.min(crew, crewAllowed ?? crew);
  if (count > 1) draft.say("duration", 2, "dnd-2024.line.crew", { count, time: inDays(days / count) });
  if (count < crew) draft.warnings.push(text("rules.spareHelpers", { max: count - 1 }));
  if (crewAllowed === null && crew > CREW_WITHOUT_LEAVE) {
    draft.requests.push(text("dnd-2024.request.crew", { count: crew - 1 }));
  }
  return count;
}

function work(source: Job, settings: Values) {
  const draft: JobDraft = new QuoteBuilder(source, FIELDS, TASKS, false);
  const { job } = draft;
  const facts = draft.extra("facts", readFacts);
  const team = draft.extra("team", like([MEMBER])) ?? [];
  if (facts) checkChoices(draft, facts);
  // A bare job that leaves the rarity out means the first. An item that has none gives null.
  const rarity = source.rarity === undefined ? "common" : job.rarity;
  const awaitsEnchantment = facts?.enchantment?.name === null;
  const { days, gold } = costsOf(draft, awaitsEnchantment ? "common" : rarity, facts);
  const bill = draft.bill(gold);
  const atWork = shareOut(draft, days);
  const minutes = draft.time((days * DAY_MINUTES) / atWork);
  checkWorkers(draft, team, facts);
  if (job.kind === "magic") draft.say("other", 10, "dnd-2024.line.spells");
  return {
    draft,
    job,
    settings: settings as CommonSettings,
    bill,
    missing: missingEquipment(draft, team, facts),
    atWork,
    minutes,
    /** The minutes of one worker that the job takes. */
    labour: job.fixedTime ?? Math.max(1, roundUp(days * DAY_MINUTES)),
    components: consumedComponents(draft, facts),
    chance: chanceOfMaterials(draft),
  };
}

export type Calculation = ReturnType<typeof work>;

export const calculate = remembered(work);

export function quote(source: Job, settings: Values): Quote | Refusal {
  const { draft, job, bill, minutes, components, chance } = work(source, settings);
  return draft.quote({
    materials: fromCoins(bill, job.coin),
    needs: RAW,
    fees: fromCoins(components, job.coin),
    duration: { value: minutes, unit: "minutes" },
    checks: chance === null ? 0 : 1,
    difficulty: 0,
    difficultyLabel: text("dnd-2024.noCheck"),
    quantity: job.quantity,
  });
}

import type { Values } from "../../core/json";
import { fromCoins, toCoins } from "../../core/numbers";
import { text } from "../../core/text";
import type { Job, Quote, Refusal, Task } from "../contract/ruleset";
import { like, QuoteBuilder, remembered } from "../kit/common";
import { RAW } from "../kit/raw-materials";
import { MEMBER, readFacts, type Facts, type Member } from "./facts";
import { FIELDS, rankName, rarityName, type JobDraft, type Settings } from "./job";
import { bonusesWhen, modifierFor } from "./modifier";
import { checkCraft, checkRepair } from "./requirements";
import { dcAt, incomeAt, RARITY_DC, REPAIR_MINUTES } from "./tables";

export const TASKS: Task[] = ["craft", "repair"];

/** The coins of materials that the start takes, those owed after a success, and the minutes up to the check. */
type Terms = { bill: number; owed: number; minutes: number };

/** Rule 6. */
function dcOf(draft: JobDraft): number {
  const { level, rarity, withoutLevel } = draft.job;
  const forRarity = RARITY_DC[rarity];
  const forLevel = withoutLevel ? level : 0;
  draft.say("difficulty", 6, "pathfinder-2e.line.dc", { level, dc: dcAt(level) });
  if (forRarity) {
    draft.say("difficulty", 6, "pathfinder-2e.line.change", {
      cause: rarityName(rarity),
      change: { signed: forRarity },
    });
  }
  if (forLevel) {
    const cause = text("pathfinder-2e.field.withoutLevel.label");
    draft.say("difficulty", 6, "pathfinder-2e.line.change", { cause, change: { signed: -forLevel } });
  }
  return draft.difficulty(dcAt(level) + forRarity - forLevel);
}

/** Rule 8. */
function explainOwed(draft: JobDraft, owed: number, gold: number): void {
  const { crafterLevel, rank, coin } = draft.job;
  draft.warnings.push(text("pathfinder-2e.owed", { cost: { money: fromCoins(owed, coin) } }));
  draft.say("materials", 8, "pathfinder-2e.line.income", {
    level: crafterLevel,
    rank: rankName(rank),
    usual: draft.cost(gold * incomeAt(crafterLevel, rank)),
    critical: draft.cost(gold * incomeAt(crafterLevel + 1, rank)),
  });
}

/** Rules 4, 5 and 10. */
function craftTerms(draft: JobDraft, day: number, facts: Facts | undefined): Terms {
  const { price, replaces, quantity, formula, fixedMaterials, coin } = draft.job;
  const whole = Math.max(0, (price ?? 0) - replaces) * quantity;
  if (replaces) draft.say("materials", 10, "pathfinder-2e.line.stronger", { old: { money: replaces } });
  draft.say("materials", 4, "pathfinder-2e.line.half", { price: draft.cost(whole), cost: draft.cost(whole / 2) });
  const bill = draft.bill(whole / 2);
  // The GM's own figure is the whole bill.
  const owed = fixedMaterials === null ? toCoins(whole, coin) - bill : 0;
  if (owed) explainOwed(draft, owed, facts?.goldPiece ?? 1);
  draft.say("duration", 5, formula ? "pathfinder-2e.line.withFormula" : "pathfinder-2e.line.withoutFormula");
  return { bill, owed, minutes: draft.time(formula ? day : 2 * day) };
}

/** Rule 10. */
function moveTerms(draft: JobDraft, day: number, facts: Facts | undefined): Terms {
  const price = facts?.rune?.isLoose ? 0 : (draft.job.price ?? 0);
  const key = price ? "pathfinder-2e.line.moveCost" : "pathfinder-2e.line.runestone";
  draft.say("materials", 10, key, { price: { money: price }, cost: draft.cost(price / 10) });
  draft.say("duration", 10, "pathfinder-2e.line.moveTime");
  return { bill: draft.bill(price / 10), owed: 0, minutes: draft.time(day) };
}

/** Rules 11 and 12. */
function repairTerms(draft: JobDraft, restores: number): Terms {
  draft.say("materials", 11, "pathfinder-2e.line.repairCost");
  draft.say("duration", 11, "pathfinder-2e.line.repairTime", { time: { minutes: REPAIR_MINUTES } });
  draft.say("checks", 12, "pathfinder-2e.line.restores", { usual: restores, critical: 2 * restores });
  return { bill: draft.bill(0), owed: 0, minutes: draft.time(REPAIR_MINUTES) };
}

function explainModifier(draft: JobDraft, lead: Member | undefined): void {
  const { task, modifier } = draft.job;
  // The system's sums explain the lead's own modifier, not one typed over it.
  if (lead && modifier === modifierFor(lead, task)) {
    for (const { key, values } of lead.lines) draft.say("skill", undefined, key, values);
    for (const { label, value } of bonusesWhen(lead, task)) {
      draft.say("skill", undefined, "pathfinder-2e.line.change", { cause: label, change: { signed: value } });
    }
    for (const { label, value } of bonusesWhen(lead, "sometimes")) {
      draft.say("skill", undefined, "pathfinder-2e.line.leftOut", { cause: label, change: { signed: value } });
    }
  }
  draft.say("skill", 7, "pathfinder-2e.line.check", { modifier: { signed: modifier } });
}

/** Rule 13. Circumstance bonuses do not add up, so only the best helper tries. */
function aiderOf(draft: JobDraft, team: Member[], { aidDC }: Settings): (Member & { who: number }) | undefined {
  const helpers = team.map((member, who) => ({ ...member, who })).slice(1);
  const [best] = helpers.toSorted((a, b) => b.modifier - a.modifier);
  if (best) draft.say("checks", 13, "pathfinder-2e.line.aid", { name: best.name, dc: aidDC });
  if (best && helpers.length > 1) draft.warnings.push(text("pathfinder-2e.oneAider", { name: best.name }));
  return best;
}

function work(source: Job, values: Values) {
  const settings = values as Settings;
  const draft: JobDraft = new QuoteBuilder(source, FIELDS, TASKS, false);
  const { job } = draft;
  const facts = draft.extra("facts", readFacts);
  const team: Member[] = draft.extra("team", like([MEMBER])) ?? [];
  const [lead] = team;
  const repairing = job.task === "repair";
  const check = repairing ? checkRepair : checkCraft;
  check(draft, lead, facts);

  const day = settings.dayHours * 60;
  const restores = 5 + 5 * job.rank;
  const makingTerms = job.moving ? moveTerms : craftTerms;
  const terms = repairing ? repairTerms(draft, restores) : makingTerms(draft, day, facts);
  const dc = dcOf(draft);
  const assured = job.assurance ? lead?.assured : undefined;
  if (assured === undefined) explainModifier(draft, lead);
  else draft.say("skill", 14, "pathfinder-2e.line.assurance", { total: assured });
  draft.say("checks", 7, "pathfinder-2e.line.degrees");
  if (!repairing) draft.say("checks", 9, "pathfinder-2e.line.failure");
  const spoils = draft.extra("recipe", like({ spoils: true }))?.spoils === true;
  if (spoils) draft.say("checks", undefined, "pathfinder-2e.line.spoils");
  // No modifier applies to Assurance, so Aid could not help.
  const aider = assured === undefined ? aiderOf(draft, team, settings) : undefined;
  const hardness = facts?.hitPoints?.hardness ?? 0;
  const gold = facts?.goldPiece ?? 1;
  return { draft, job, settings, ...terms, day, dc, lead, aider, assured, restores, hardness, spoils, gold };
}

export type Calculation = ReturnType<typeof work>;

export const calculate = remembered(work);

export function quote(source: Job, settings: Values): Quote | Refusal {
  const { draft, job, bill, owed, minutes, dc, aider } = work(source, settings);
  return draft.quote({
    materials: fromCoins(bill, job.coin),
    ...(owed > 0 && job.finish !== "work" && { laterMaterials: fromCoins(owed, job.coin) }),
    needs: RAW,
    fees: 0,
    duration: { value: minutes, unit: "minutes" },
    checks: aider ? 2 : 1,
    difficulty: dc,
    difficultyLabel: text("pathfinder-2e.difficulty", { dc }),
    quantity: job.quantity,
  });
}

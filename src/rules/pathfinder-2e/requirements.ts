import { text } from "../../core/text";
import type { Facts, Member } from "./facts";
import { rankName, rarityName, type JobDraft } from "./job";
import { BATCH, rankNeeded } from "./tables";

/** Rule 1. */
function checkStanding(draft: JobDraft, lead: Member | undefined): void {
  const { level, crafterLevel, rank } = draft.job;
  const name = lead?.name ?? text("pathfinder-2e.crafter");
  const needed = rankNeeded(level);
  if (rank < needed) draft.unmet("pathfinder-2e.unmet.rank", { name, rank: rankName(rank), needed: rankName(needed) });
  if (crafterLevel < level) draft.unmet("pathfinder-2e.unmet.level", { name, level, crafterLevel });
}

/** Rules 2 and 3. An alchemical item that is also magical needs both feats. */
function checkFeatsAndAccess(draft: JobDraft, { name, feats }: Member, facts: Facts | undefined): void {
  const { rarity, formula, moving } = draft.job;
  const isMagical = facts?.magical || facts?.spell || facts?.rune;
  if (facts?.alchemical && !feats.includes("alchemical-crafting"))
    draft.unmet("pathfinder-2e.unmet.alchemical", { name });
  if (isMagical && !feats.includes("magical-crafting")) draft.unmet("pathfinder-2e.unmet.magical", { name });
  if (rarity !== "common" && !formula && !moving) {
    draft.requests.push(text("pathfinder-2e.request.access", { name, rarity: rarityName(rarity) }));
  }
}

/** Rule 4. */
function checkBatch(draft: JobDraft): void {
  const { quantity, bundle, consumable } = draft.job;
  const batch = consumable ? BATCH : 1;
  const most = bundle > 1 ? bundle : batch;
  if (quantity > most) draft.unmet("pathfinder-2e.unmet.batch", { count: most });
}

/** A bare job has no lead, and so has the feats and access. */
export function checkCraft(draft: JobDraft, lead: Member | undefined, facts: Facts | undefined): void {
  const { price, replaces, moving } = draft.job;
  if (facts?.spell && !facts.spell.name) draft.refuse("pathfinder-2e.needs.spell");
  else if (!price) draft.refuse("rules.needsPrice");
  else if (replaces >= price && !moving) draft.refuse("pathfinder-2e.needs.stronger");
  if (facts?.rune && !facts.rune.onto) draft.refuse("pathfinder-2e.needs.onto");
  checkStanding(draft, lead);
  if (lead) checkFeatsAndAccess(draft, lead, facts);
  checkBatch(draft);
}

/** Rule 11. */
export function checkRepair(draft: JobDraft, lead: Member | undefined, facts: Facts | undefined): void {
  if (facts) {
    const { value = 0, max = 0 } = facts.hitPoints ?? {};
    if (!max) draft.refuse("pathfinder-2e.needs.hitPoints");
    else if (value >= max) draft.refuse("rules.undamaged");
    else if (value <= 0) draft.unmet("rules.destroyed");
    else draft.say("other", 11, "pathfinder-2e.line.hitPoints", { value, max });
  }
  if (draft.job.quantity > 1) draft.refuse("pathfinder-2e.unmet.batch", { count: 1 });
  if (lead && !lead.hasToolkit) draft.unmet("pathfinder-2e.unmet.toolkit", { name: lead.name });
}

import { text, type Value } from "../../core/text";
import type { Facts, Member } from "./facts";
import type { JobDraft } from "./job";

function anyOf([first, ...others]: Member["tools"]): Value {
  if (!first) return "";
  return others.length ? text("dnd-2024.either", { first: first.name, second: anyOf(others) }) : first.name;
}

/** Rule 1. */
function checkTools(draft: JobDraft, { name, tools }: Member, isLead: boolean): void {
  if (!tools.length) return;
  const known = tools.filter(({ proficient }) => proficient);
  if (!known.length) draft.unmet("dnd-2024.unmet.proficiency", { name, tool: anyOf(tools) });
  if (!isLead) return;
  const wanted = known.length ? known : tools;
  const held = wanted.find(({ atHand }) => atHand);
  if (!held) draft.unmet("dnd-2024.unmet.tool", { name, tool: anyOf(wanted) });
  else if (held.proficient) draft.say("skill", 1, "dnd-2024.line.tool", { name, tool: held.name });
}

/** Rule 6. */
function checkScribe(draft: JobDraft, { name, tools, arcana }: Member): void {
  if (!arcana && !tools.some(({ proficient }) => proficient)) draft.unmet("dnd-2024.unmet.scribe", { name });
}

/** Rules 6 and 10. */
function checkSpells(draft: JobDraft, { name, unprepared, hasComponents }: Member, facts: Facts | undefined): void {
  if (unprepared.length) draft.unmet("dnd-2024.unmet.prepared", { name, spells: { list: unprepared } });
  if (!hasComponents) draft.unmet("dnd-2024.unmet.components", { name, what: facts?.spell?.components?.text ?? "" });
}

/** A bare job has no team, and so meets them all. */
export function checkWorkers(draft: JobDraft, team: Member[], facts: Facts | undefined): void {
  const { kind } = draft.job;
  team.forEach((member, who) => {
    if (kind === "scroll") checkScribe(draft, member);
    else checkTools(draft, member, who === 0);
    if (kind === "magic" && !member.arcana) draft.unmet("dnd-2024.unmet.arcana", { name: member.name });
    if (who === 0 && (kind === "magic" || kind === "scroll")) checkSpells(draft, member, facts);
  });
}

/** What must be chosen before there is a product at all. Not even a GM can waive these. */
export function checkChoices(draft: JobDraft, { spell, enchantment, base, isBuiltOn }: Facts): void {
  const { kind } = draft.job;
  if (kind === "scroll" && !spell?.name) draft.refuse("dnd-2024.needs.spell");
  if (enchantment && !enchantment.name) draft.refuse("dnd-2024.needs.enchantment");
  else if (base && !base.name) draft.refuse("dnd-2024.needs.base");
  else if (kind === "magic" && (base || isBuiltOn) && draft.job.base === null) draft.unmet("dnd-2024.needs.basePrice");
}

import { text, type Value } from "../../core/text";
import type { MissingEquipment } from "../contract/ruleset";
import type { Facts, Member } from "./facts";
import type { JobDraft } from "./job";

function anyOf([first, ...others]: Member["tools"]): Value {
  if (!first) return "";
  return others.length ? text("dnd-2024.either", { first: first.name, second: anyOf(others) }) : first.name;
}

/** Those that the worker can use, or else all that would serve. */
function usable({ tools }: Member): Member["tools"] {
  const known = tools.filter(({ proficient }) => proficient);
  return known.length ? known : tools;
}

/** Rule 1. */
function checkTools(draft: JobDraft, member: Member, isLead: boolean): void {
  const { name, tools } = member;
  if (!tools.length) return;
  if (!tools.some(({ proficient }) => proficient))
    draft.unmet("dnd-2024.unmet.proficiency", { name, tool: anyOf(tools) });
  if (!isLead || draft.job.borrowed) return;
  const held = usable(member).find(({ atHand }) => atHand);
  if (!held) draft.unmet("dnd-2024.unmet.tool", { name, tool: anyOf(usable(member)) });
  else if (held.proficient) draft.say("skill", 1, "dnd-2024.line.tool", { name, tool: held.name });
}

/** Rules 1 and 6: what the lead must have at hand, and has not. */
export function missingEquipment(draft: JobDraft, [lead]: Member[], facts: Facts | undefined): MissingEquipment[] {
  if (!lead) return [];
  if (draft.job.kind === "scroll")
    return lead.hasComponents ? [] : [{ name: facts?.components.text ?? "", tags: [], waivedBy: "borrowed" }];
  const tools = usable(lead);
  if (!tools.length || tools.some(({ atHand }) => atHand)) return [];
  return [{ name: anyOf(tools), tags: tools.flatMap(({ tag }) => tag ?? []), waivedBy: "borrowed" }];
}

/** Rule 6. */
function checkScribe(draft: JobDraft, { name, tools, arcana }: Member): void {
  if (!arcana && !tools.some(({ proficient }) => proficient)) draft.unmet("dnd-2024.unmet.scribe", { name });
}

/** Rules 6 and 10. */
function checkSpells(draft: JobDraft, { name, unprepared, hasComponents }: Member, facts: Facts | undefined): void {
  if (unprepared.length) draft.unmet("dnd-2024.unmet.prepared", { name, spells: { list: unprepared } });
  if (hasComponents || draft.job.borrowed) return;
  const { text: what, kept } = facts?.components ?? {};
  draft.unmet(kept ? "dnd-2024.unmet.components" : "dnd-2024.unmet.focus", { name, what: what ?? "" });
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

/** What must be chosen before there is a product at all. A GM can waive only what a finished item says by itself. */
export function checkChoices(draft: JobDraft, { spell, enchantment, base, isBuiltOn }: Facts): void {
  const { kind } = draft.job;
  if (spell?.isWritten) draft.unmet("dnd-2024.needs.spell");
  else if (kind === "scroll" && !spell?.name) draft.refuse("dnd-2024.needs.spell");
  if (enchantment && !enchantment.name) draft.refuse("dnd-2024.needs.enchantment");
  else if (base && !base.name) draft.refuse("dnd-2024.needs.base");
  else if (kind === "magic" && (base || isBuiltOn) && draft.job.base === null) draft.unmet("dnd-2024.needs.basePrice");
}

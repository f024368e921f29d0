import { Refused } from "../../core/refusal";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { JobInput } from "../../model/records/job-input";
import { shownItem } from "../items/known-items";
import { underBlueprint } from "./blueprint-choice";
import { withEnchantment } from "./enchanting";
import { isSpell, scrollOf, usualBlank, withSpell } from "./scroll";
import { mustBeKnown, type SourceItem } from "./source-item";

const composedAlready = new WeakSet<SourceItem>();

function withChoices(env: Env, user: UserData, lead: string, jobInput: JobInput, source: SourceItem): SourceItem {
  const scribe = actorOf(env, lead);
  if (jobInput.enchantment || jobInput.onto || jobInput.from) return withEnchantment(env, user, lead, jobInput, source);
  if (!jobInput.spell && !isSpell(env, source.item)) return source;
  const spell = jobInput.spell ? shownItem(env, user, env.world.peek(jobInput.spell)) : source.item;
  // A hidden blueprint hides a scroll, whether it is the spell's or the blank's.
  for (const item of isSpell(env, spell) ? [spell, usualBlank(env, spell) ?? spell] : []) {
    mustBeKnown(env, user, lead, { ...source, item }, true);
  }
  return jobInput.spell ? withSpell(env, source, spell, scribe) : scrollOf(env, spell, scribe);
}

/**
 * The source under its chosen blueprint, with the spell or enchantment that was chosen for it, which must have been
 * loaded. With none chosen, the ruleset says whether it makes such a thing blank.
 */
export function composed(env: Env, user: UserData, lead: string, jobInput: JobInput, source: SourceItem): SourceItem {
  if (jobInput.task !== "craft" || composedAlready.has(source)) return source;
  mustBeKnown(env, user, lead, source, true);
  let result: SourceItem;
  try {
    const chosen = withChoices(env, user, lead, jobInput, source);
    result = { ...underBlueprint(env, user, lead, chosen, jobInput.blueprint) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    result = { ...source, problems: error.reasons };
  }
  composedAlready.add(result);
  return result;
}

import { Refused } from "../../core/refusal";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { Spec } from "../../model/records/spec";
import { shownItem } from "../items/known-items";
import { underBlueprint } from "./blueprint-choice";
import { withEnchantment } from "./enchanting";
import { isSpell, scrollOf, usualBlank, withSpell } from "./scroll";
import { mustBeKnown, type Original } from "./source";

const composedAlready = new WeakSet<Original>();

function withChoices(env: Env, user: UserData, lead: string, spec: Spec, source: Original): Original {
  const scribe = actorOf(env, lead);
  if (spec.enchantment || spec.onto || spec.from) return withEnchantment(env, user, lead, spec, source);
  if (!spec.spell && !isSpell(env, source.item)) return source;
  const spell = spec.spell ? shownItem(env, user, env.world.peek(spec.spell)) : source.item;
  // A hidden blueprint hides a scroll, whether it is the spell's or the blank's.
  for (const item of isSpell(env, spell) ? [spell, usualBlank(env, spell) ?? spell] : []) {
    mustBeKnown(env, user, lead, { ...source, item }, true);
  }
  return spec.spell ? withSpell(env, source, spell, scribe) : scrollOf(env, spell, scribe);
}

/**
 * The source under its chosen blueprint, with the spell or enchantment that was chosen for it, which must have been
 * loaded. With none chosen, the ruleset says whether it makes such a thing blank.
 */
export function composed(env: Env, user: UserData, lead: string, spec: Spec, source: Original): Original {
  if (spec.task !== "craft" || composedAlready.has(source)) return source;
  mustBeKnown(env, user, lead, source, true);
  let result: Original;
  try {
    const chosen = withChoices(env, user, lead, spec, source);
    result = { ...underBlueprint(env, user, lead, chosen, spec.blueprint) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    result = { ...source, problems: error.reasons };
  }
  composedAlready.add(result);
  return result;
}

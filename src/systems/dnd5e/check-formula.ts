import { valueAt } from "../../core/paths";
import type { ActorData } from "../../model/ports/world";
import { plus } from "../../rules/kit/dice";
import { asNumber, asString, derived } from "../common/read";
import { bonusPaths } from "./versions";

/** A bonus with dice in it is left out of the sheet's total. One that is more than a plain sum is left out here too. */
const SUM_WITH_DICE = /^(?=.*d\d)[+-]?\s*\d*d?\d+(\s*[+-]\s*\d*d?\d+)*$/i;

function die(actor: ActorData, check: string, ability: string): string {
  const flag = (name: string): boolean => valueAt(actor.source, `flags.dnd5e.${name}`) === true;
  const rolls = [`${check}.roll`, ...(check.endsWith(".save") ? [] : [`abilities.${ability}.check.roll`])];
  const read = (name: string): number[] => rolls.map((roll) => asNumber(derived(actor, `${roll}.${name}`)));
  const [hasAdvantage, hasDisadvantage] = [1, -1].map((mode) => read("mode").includes(mode));
  const isReliable =
    !check.endsWith(".save") && flag("reliableTalent") && asNumber(derived(actor, `${check}.value`)) >= 1;
  const least = Math.max(isReliable ? 10 : 0, ...read("min"));
  const faces = `d20${flag("halflingLucky") ? "r1" : ""}${least > 1 ? `min${least}` : ""}`;
  if (hasAdvantage === hasDisadvantage) return `1${faces}`;
  return `2${faces}${hasAdvantage ? "kh" : "kl"}`;
}

function diceBonuses(actor: ActorData, check: string, ability: string): string[] {
  return bonusPaths(check, ability)
    .map((path) => asString(derived(actor, path)).trim())
    .filter((bonus) => SUM_WITH_DICE.test(bonus))
    .map((bonus) => (/^[+-]/.test(bonus) ? ` ${bonus}` : ` + ${bonus}`));
}

/** The system's roll for a skill or tool. `check` is its path, such as "skills.sur". */
export function checkFormula(actor: ActorData, check: string, ability: string, modifier: number): string {
  return die(actor, check, ability) + plus(modifier) + diceBonuses(actor, check, ability).join("");
}

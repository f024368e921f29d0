import { originalName } from "../../core/babele";
import { valueAt } from "../../core/paths";
import { text } from "../../core/text";
import type { ActorData, ItemData } from "../../model/ports/world";
import { crafterRecord } from "../../model/records/crafter";
import type { Talent } from "../../rules/contract/ruleset";
import { asString, folded } from "../common/read";
import { numberIn, unwrapped } from "./fields";
import { sumTerms, type Setup } from "./setup";
import { ratingOf } from "./skill-scales";

const live = ({ source, prepared }: ActorData | ItemData): object => ({
  ...source,
  ...(!!prepared && { system: prepared }),
});

/** Adds up "a + b". In a path, `{other.path}` stands for the text found there. Undefined when no term is found. */
function sumAt(document: object, sum: string): number | undefined {
  const terms = sumTerms(sum).flatMap((term) => {
    const path = term.replace(/\{([^}]*)\}/g, (_whole, inner: string) => asString(valueAt(document, inner)));
    return numberIn(valueAt(document, unwrapped(document, path))) ?? [];
  });
  return terms.length ? terms.reduce((total, term) => total + term) : undefined;
}

function talentOf(name: string, value: number, scale: string): Talent {
  const { chance, ...rating } = ratingOf(value, scale);
  const { modifier, target } = rating;
  if (chance !== undefined) {
    const values = {
      name,
      value,
      chance: { percent: Math.round(100 * chance) },
      modifier: { signed: modifier },
      target: target ?? 0,
    };
    return { name, ...rating, lines: [text("systems.talent.converted", values)] };
  }
  const line =
    target === undefined
      ? text("systems.talent.modifier", { name, value: { signed: modifier } })
      : text("systems.talent.target", { name, value });
  return { name, ...rating, lines: [line] };
}

/** Those typed on the actor come first, so they win over mapped ones of the same name. */
export function talents(actor: ActorData, { skills, skillItems, skillValue, skillScale }: Setup): Talent[] {
  const sheet = live(actor);
  const typed = crafterRecord.read(actor).skills.map(({ name, target }) => talentOf(name, target, "target"));
  const items = actor.items.filter(({ source }) => skillValue && source.type === skillItems);
  const found = [
    ...skills.map(([name, sum]) => ({ name, value: sumAt(sheet, sum) })),
    ...items.map((item) => ({
      name: item.source.name,
      id: originalName(item.source),
      value: sumAt({ ...live(item), actor: sheet }, skillValue),
    })),
  ];
  const rated = found.flatMap(({ name, value, ...id }) =>
    value === undefined ? [] : { ...talentOf(name, value, skillScale), ...id },
  );
  return [...typed, ...rated];
}

/** The best skill whose name starts with the first of `craftSkill` that any does, as "Trade" finds "Trade (Smith)". */
export function craftingTalent(known: Talent[], { craftSkill, skillItems }: Setup): Talent | undefined {
  for (const wanted of craftSkill) {
    const fitting = known.filter(({ name, id = name }) =>
      [name, id].some((one) => folded(one).startsWith(folded(wanted))),
    );
    if (fitting.length) return fitting.reduce((best, talent) => (talent.modifier > best.modifier ? talent : best));
  }
  // The first of a character's many skill items would be any skill at all.
  return known.find(({ name }) => /craft/i.test(name)) ?? (skillItems ? undefined : known[0]);
}

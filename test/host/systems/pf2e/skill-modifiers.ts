import type { HostActor } from "../../client/actors";
import { listAt, numberAt, textAt } from "../../common/data";

/**
 * The FlatModifier rules on an actor's feats and effects. The sheet has no roll options, so one with a predicate is
 * listed but not enabled. Of the bonuses of one type, only the best is.
 */
export function skillModifiers(actor: HostActor, skill: string) {
  const modifiers = actor.items
    .filter(({ type }) => type === "feat" || type === "effect")
    .flatMap((item) =>
      listAt(item.system, "rules")
        .filter(({ key, selector }) => key === "FlatModifier" && selector === skill)
        .map((rule) => ({
          slug: item.id,
          label: item.name,
          type: textAt(rule, "type") || "untyped",
          modifier: numberAt(rule, "value"),
          predicate: listAt<string>(rule, "predicate"),
        })),
    );
  const strongestFirst = modifiers
    .filter(({ predicate }) => !predicate.length)
    .sort((a, b) => Math.abs(b.modifier) - Math.abs(a.modifier));
  return modifiers.map((own) => {
    const rivals = strongestFirst.filter(({ type, modifier }) => type === own.type && modifier * own.modifier > 0);
    return { ...own, enabled: own.type === "untyped" ? rivals.includes(own) : rivals[0] === own };
  });
}

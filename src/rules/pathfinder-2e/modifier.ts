import type { Bonus, Member } from "./facts";

/** Of each type, only the best bonus and the worst penalty count. Untyped ones all do. */
function stacked(bonuses: Bonus[]): number {
  const totalOf = (type: string): number => {
    const values = bonuses.filter((bonus) => bonus.type === type).map(({ value }) => value);
    if (type === "untyped") return values.reduce((sum, value) => sum + value, 0);
    return Math.max(0, ...values) + Math.min(0, ...values);
  };
  return [...new Set(bonuses.map(({ type }) => type))].reduce((sum, type) => sum + totalOf(type), 0);
}

export function bonusesWhen(member: Member | undefined, ...whens: string[]): Bonus[] {
  return member?.bonuses.filter(({ when }) => whens.includes(when)) ?? [];
}

/** The sheet's modifier, with the bonuses that count only for this task. */
export function modifierFor(member: Member, task: string): number {
  return member.modifier + stacked(bonusesWhen(member, "always", task)) - stacked(bonusesWhen(member, "always"));
}

/** What Aid adds beside the circumstance bonuses that the lead already has. */
export function gainFromAid(lead: Member | undefined, task: string, value: number): number {
  const own = bonusesWhen(lead, "always", task);
  return stacked([...own, { label: "", type: "circumstance", value, when: task }]) - stacked(own);
}

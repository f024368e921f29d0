import type { BuiltInActivity } from "../contract/activity";
import type { Talent } from "../contract/ruleset";
import { earnIncome } from "./earn-income";

/** Any other skill needs the GM's approval. */
const isUsualForIncome = ({ id = "" }: Talent): boolean => /^(crafting|performance|lore:.*)$/.test(id);

export function activities(say: (key: string) => string): BuiltInActivity[] {
  const named = (id: string, img: string): BuiltInActivity => ({
    id,
    img: `icons/${img}.webp`,
    name: say(`pathfinder-2e.activities.${id}.name`),
    description: say(`pathfinder-2e.activities.${id}.description`),
  });
  return [
    {
      ...named("earn-income", "skills/social/diplomacy-handshake-yellow"),
      rules: earnIncome.id,
      options: ({ talents }) =>
        talents
          .filter(({ rank }) => rank)
          .toSorted((a, b) => Number(isUsualForIncome(b)) - Number(isUsualForIncome(a)) || b.modifier - a.modifier)
          .map((talent) => ({
            id: talent.id?.replace("lore:", "") ?? talent.name,
            label: talent.name,
            skill: talent.name,
            approval: !isUsualForIncome(talent),
          })),
    },
    {
      ...named("retraining", "sundries/books/book-open-brown"),
      days: 7,
      approval: true,
      success: [{ kind: "note", text: say("pathfinder-2e.activities.retraining.note"), forGM: false }],
    },
  ];
}

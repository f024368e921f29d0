// From the System Reference Document 5.1, since 5.2 has no downtime activities.

import type { ActivityOption, ActivityResult, BuiltInActivity } from "../contract/activity";

const wage = (gold: number): ActivityResult[] => [{ kind: "coins", amount: String(gold), perDay: true }];

export function activities(say: (key: string) => string): BuiltInActivity[] {
  const named = (id: string, img: string): BuiltInActivity => ({
    id,
    img: `icons/${img}.webp`,
    name: say(`dnd-2024.activities.${id}.name`),
    description: say(`dnd-2024.activities.${id}.description`),
  });
  const job = (id: string, gold: number, approval = false): ActivityOption => ({
    id,
    label: say(`dnd-2024.activities.work.${id}`),
    success: wage(gold),
    approval,
  });
  return [
    {
      ...named("work", "skills/trades/construction-mason-stonecutter-sculpture"),
      options: ({ talents }) => [
        ...(talents.some(({ id, rank = 0 }) => id === "prf" && rank >= 1) ? [job("performance", 4)] : []),
        job("trade", 1),
        job("organisation", 2, true),
      ],
    },
    {
      ...named("training", "sundries/books/book-open-brown"),
      days: 250,
      costPerDay: 1,
      approval: true,
      options: ({ unlearned }) =>
        unlearned.map(({ id, name }) => ({ id, label: name, success: [{ kind: "proficiency", id, name }] })),
    },
    {
      ...named("research", "skills/trades/academics-investigation-puzzles"),
      costPerDay: 1,
      approval: true,
      isQuestion: true,
    },
    {
      ...named("recuperating", "magic/life/heart-cross-green"),
      days: 3,
      skill: say("systems.names.conSave"),
      dc: 15,
      success: [{ kind: "note", text: say("dnd-2024.activities.recuperating.note"), forGM: false }],
    },
  ];
}

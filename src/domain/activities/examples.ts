import * as v from "valibot";
import type { Values } from "../../core/json";
import { text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import { StoredActivity } from "../../model/records/activity";

/** Those for a game that has none of its own. Coins are in the main currency. */
const USUAL_EXAMPLES: Record<string, (say: (part: string) => string) => Values> = {
  work: () => ({
    img: "icons/skills/trades/construction-mason-stonecutter-sculpture.webp",
    success: [{ kind: "coins", amount: "1", perDay: true }],
  }),
  training: (say) => ({
    img: "icons/sundries/books/book-open-brown.webp",
    days: 30,
    costPerDay: 1,
    approval: true,
    success: [{ kind: "note", text: say("note") }],
  }),
  research: (say) => ({
    img: "icons/skills/trades/academics-investigation-puzzles.webp",
    days: 7,
    costPerDay: 1,
    approval: true,
    success: [{ kind: "note", text: say("note"), forGM: true }],
  }),
};

const carousing = (say: (part: string) => string): Values => ({
  img: "icons/consumables/drinks/alcohol-beer-stein-wooden-metal-brown.webp",
  days: 5,
  costPerDay: 2,
  success: [{ kind: "oneOf", texts: say("table").split("\n") }],
});

/** The activities that a GM can edit, and that a world has until they do. */
export function exampleActivities({ world }: Env, hasOwn: boolean): StoredActivity[] {
  return Object.entries({ ...(!hasOwn && USUAL_EXAMPLES), carousing }).map(([id, termsOf]) => {
    const say = (part: string): string => world.say(text(`activity.examples.${id}.${part}`));
    return v.parse(StoredActivity, { id, name: say("name"), description: say("description"), ...termsOf(say) });
  });
}

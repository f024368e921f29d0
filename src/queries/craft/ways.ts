import { text, type Text, type Value } from "../../core/text";
import { heldOf } from "../../domain/places/finds";
import type { Whereabouts } from "../../domain/places/whereabouts";
import type { Env } from "../../model/ports/env";
import { button, type Button } from "../kit/buttons";

const MOST_NAMED = 3;

/** What opens the Gather form on a find, to go on until there is `count` of it. */
export interface GatherArgs {
  source: string;
  lead: string;
  enough?: { find: string; count: number };
}

/** A button for a source at hand, and a note of the other places. `missing` is a count, or a worth of materials. */
export function waysTo(
  env: Env,
  lead: string,
  { sources, markets }: Whereabouts,
  missing: number,
  about: Value,
): { buttons: Button[]; note?: Text } {
  const buttons = sources
    .filter(({ isAtHand }) => isAtHand)
    .slice(0, 1)
    .map(({ located: { source, creature }, row }) => {
      const enough = creature
        ? undefined
        : { find: row.id, count: Number((heldOf(env, lead, row) + missing).toFixed(6)) };
      const args: GatherArgs = { source: source.id, lead, enough };
      return button(text(creature ? "gather.harvestIt" : "gather.gatherIt"), "gatherOpen", args, {
        look: "link",
        about,
      });
    });
  const named = (key: string, names: string[]): Text[] =>
    names.length ? [text(key, { places: { list: [...new Set(names)].slice(0, MOST_NAMED) } })] : [];
  const sentences = [
    ...named(
      "gather.foundIn",
      sources.flatMap(({ located, isAtHand }) => (isAtHand ? [] : (located.place?.name ?? []))),
    ),
    ...named(
      "gather.soldIn",
      markets.map(({ name }) => name),
    ),
  ];
  return { buttons, note: sentences.length ? text("plain", { text: { sentences } }) : undefined };
}

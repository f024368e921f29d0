import type { ItemSource } from "../../core/item-source";
import { sourceOf } from "../../foundry/documents";
import { asList, asString, fromGlobal } from "../common/read";

// An unknown system is learned from what the world already holds.

/** The types of Item that systems use for what a character knows, is or does. */
const NOT_THINGS = `spell feat feature skill talent power ability trait class subclass race ancestry background buff attack
  action edge hindrance condition effect status prayer career heritage kin profession role injury disease mutation
  language deity`;

export const NOT_A_THING = new RegExp(`^(${NOT_THINGS.split(/\s+/).join("|")})$`, "i");

/** The system's item types that can stand for a thing. */
export const itemTypes = (): string[] =>
  asList(fromGlobal("game.documentTypes.Item"))
    .map(asString)
    .filter((type) => type !== "base" && !NOT_A_THING.test(type));

export function typeLabel(type: string): string {
  const key = asString(fromGlobal(`CONFIG.Item.typeLabels.${type}`));
  return key && game.i18n.has(key) ? game.i18n.localize(key) : type;
}

export const worldActors = (): FoundryActor[] => asList(fromGlobal("game.actors.contents")) as FoundryActor[];

const sourcesOf = (items: unknown) => asList(items).map((item) => sourceOf(item as FoundryItem));

export const worldItems = (): ItemSource[] => sourcesOf(fromGlobal("game.items.contents"));

/** The world's own items, then those that actors carry. */
export const allItems = (): ItemSource[] => [
  ...worldItems(),
  ...worldActors().flatMap((actor) => sourcesOf(actor.items.contents)),
];

/** Changes when an item or actor is added, and so when a search that found nothing is worth making again. */
export const worldSize = (): string => [fromGlobal("game.items.size"), fromGlobal("game.actors.size")].join();

export function isThing(type: string, { itemTypes: listed }: { itemTypes: string[] }): boolean {
  return listed.length ? listed.includes(type.toLowerCase()) : !NOT_A_THING.test(type);
}
